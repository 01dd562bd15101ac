/// The kit that every binding is made from: types, checks, options and errors.
///
/// Rules for a binding:
/// - Any Lua call may raise, and the scene's guard may abandon a call outright. So a binding holds nothing that needs
///   freeing: make the userdata, then its resource, and use `bind_scratch` for temporary arrays.
/// - Reading options can run a script's metamethods, and allocating can run its finalizers. Look up what a handle
///   refers to after those, not before.
///
/// A check takes the index of an argument, or a negative index for a *named value*: one whose name (or place in a
/// list) lies just beneath it on the stack. That is how one set of checks serves arguments, options, fields and list
/// entries, each with the right words in its error.
#ifndef BIND_KIT_BIND_H
#define BIND_KIT_BIND_H

#include "base/error.h"

#include <lauxlib.h>
#include <lob/color.h>
#include <lob/matrix.h>
#include <lua.h>

// Errors. They carry the line of the nearest script on the stack.

/// Lua files that belong to the engine have chunk names that start with this; errors skip them.
#define ENGINE_CHUNK_PREFIX "=lob/"

_Noreturn void bind_error(lua_State *L, const char *format, ...) PRINTF_LIKE(2);
/// "bad argument #1 to 'impulse': wanted `wanted`, got nil".
_Noreturn void bind_wrong(lua_State *L, int index, const char *wanted);
/// "bad argument #1 to 'impulse': `reason`".
_Noreturn void bind_refuse(lua_State *L, int index, const char *reason);
/// "unknown `what` 'x' in `owner`; did you mean 'y'?". `owner` may be NULL.
_Noreturn void bind_unknown(lua_State *L, const char *what, const char *owner, const Nearest *nearest);
/// Raises a liblob failure unless `ok`.
void bind_ensure(lua_State *L, bool ok, const LobError *error);
/// The key at `index` as text for a message; leaves it as it is.
const char *bind_key_text(lua_State *L, int index);
/// Offers every string key of the table at `index`.
void bind_offer_keys(lua_State *L, int index, Nearest *nearest);

// Checks. Numbers must be numbers, not strings, and finite unless a check says otherwise.

/// Any number, NaN and infinity too.
double check_number(lua_State *L, int index);
double check_finite(lua_State *L, int index);
double check_positive(lua_State *L, int index);
double check_nonnegative(lua_State *L, int index);
/// Both ends are included, and may be infinite.
double check_range(lua_State *L, int index, double min, double max);
lua_Integer check_integer(lua_State *L, int index, lua_Integer min, lua_Integer max);
bool check_boolean(lua_State *L, int index);
/// A string with no zero byte in it.
const char *check_string(lua_State *L, int index);
/// The string's place in `choices`, which ends with NULL.
int check_choice(lua_State *L, int index, const char *const *choices);
void check_function(lua_State *L, int index);
/// The length of a list of `min` to `max` entries.
size_t check_list(lua_State *L, int index, size_t min, size_t max);
/// Pushes entry `i` (from 1) of the list as a named value, at -1. Pop 2 afterwards.
void push_entry(lua_State *L, int list, size_t i);

static inline bool is_given(lua_State *L, int index) {
    return lua_type(L, index) > LUA_TNIL;
}

/// The answer to a question that has none.
static inline int return_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

// Fields: the members of a C record, read from an options table or shown as an object's fields.

/// How one C type crosses to and from Lua. `read` gets a named value.
typedef struct Kind {
    void (*read)(lua_State *L, int index, void *member);
    void (*push)(lua_State *L, const void *member);
} Kind;

/// For double; `kind_unit` is 0 to 1.
extern const Kind kind_finite, kind_positive, kind_nonnegative, kind_unit;
/// For bool, and for an int from 1 up.
extern const Kind kind_boolean, kind_count;

enum { FIELD_REQUIRED = 1, FIELD_READ_ONLY = 2 };

/// Lists of these end with `{NULL}`. As an option, a field with no `kind` is accepted and left for `push_option`, and
/// a read-only one is not accepted. On an object, `get` and `set` take the place of `kind`; they are called with the
/// object at 1, the name at 2 and, for `set`, the named value at -1.
typedef struct Field {
    const char *name;
    const Kind *kind;
    size_t offset;
    unsigned flags;
    lua_CFunction get, set;
} Field;

/// The first three members of a Field, for a record's member of the same name: `{MEMBER(LobSphere, radius, positive)}`.
#define MEMBER(Record, member, kind) #member, &kind_##kind, offsetof(Record, member)

/// Reads the options table at `index`, which may be absent, over the defaults in `record`.
void read_options(lua_State *L, int index, const Field *fields, void *record);
/// If the option is given, pushes it as a named value, at -1. Pop 2 afterwards.
bool push_option(lua_State *L, int index, const char *name);

// Types.

/// The most bytes that `load` may write.
enum { BIND_MAX_RECORD_SIZE = 1024 };

typedef struct BindType {
    const char *name;
    /// An immutable value, as opposed to an object with an identity.
    bool is_value;
    const luaL_Reg *methods;
    /// These get the upvalues below.
    const luaL_Reg *metamethods;
    const Field *fields;
    /// Copy the record that `fields` describes out of and into the userdata at `index`. Without them, the userdata is
    /// that record.
    void (*load)(lua_State *L, int index, void *record);
    void (*store)(lua_State *L, int index, const void *record);
    /// Frees what the userdata owns. It may get a userdata that is still all zeros.
    void (*destroy)(void *self);
    /// Whether two values have the same content. Without it, their bytes are compared.
    bool (*same)(const void *a, const void *b);
    /// Where something drawn at this userdata goes.
    LobMatrix (*placement)(lua_State *L, int index);

    /// For reloads: pushes what the object at 1 holds beyond its writable fields, as a list of objects or a string.
    lua_CFunction contents;
    /// For reloads: moves the object at 2, out of another object's `contents`, to the end of those of the object at 1.
    lua_CFunction adopt;
} BindType;

#define BIND_MEMBERS lua_upvalueindex(1)   ///< Methods and fields by name.
#define BIND_TYPE lua_upvalueindex(2)      ///< The BindType, as light userdata.
#define BIND_METATABLE lua_upvalueindex(3) ///< The type's metatable.

void bind_register(lua_State *L, const BindType *type);
/// Pushes a zeroed userdata.
void *bind_new(lua_State *L, const BindType *type, size_t size, int user_values);
/// NULL for anything that is not one of lob's userdata.
const BindType *bind_type_of(lua_State *L, int index);
/// The userdata, and the type that it claims to be of: an address to compare with known types, never to follow.
void *bind_peek(lua_State *L, int index, const void **type);
/// NULL if it is of another type.
void *bind_test(lua_State *L, int index, const BindType *type);
void *bind_check(lua_State *L, int index, const BindType *type);
/// The `__index` that a type has unless it brings its own, which may fall back on this.
int bind_index(lua_State *L);
/// Whether both are values of one type with the same content.
bool bind_same(lua_State *L, int a, int b);
/// The same, as an `__eq`.
int bind_equal(lua_State *L);
/// A method for objects: `object:set{ field = value }`, for fields that have a `kind`.
int bind_set_fields(lua_State *L);

// The module.

/// Does nothing the second time. `host` lends scratch memory and workers, and may be NULL.
void bind_create_context(lua_State *L, const LobContext *host);
/// Its memory is Lua's, and counts toward the collector's pace.
const LobContext *bind_context(lua_State *L);
/// Tells the collector of liblob's new bytes. `bind_new` does this for types that own memory.
void bind_report_memory(lua_State *L);
/// Pushes a zeroed array that the collector frees.
void *bind_scratch(lua_State *L, size_t count, size_t size);
/// A generator for one call's use.
LobRandom bind_random(lua_State *L);
/// Pushes a table of functions that names the nearest one when asked for another. `constructor`, if given, makes it
/// callable, and gets the table as a hidden first argument: start it with `bind_begin_constructor`.
void bind_namespace(lua_State *L, const char *name, const luaL_Reg *functions, lua_CFunction constructor);
/// Drops that argument and returns how many are left.
int bind_begin_constructor(lua_State *L);

/// Each adds its names to the module, which is on top of the stack.
void bind_open_math(lua_State *L);
void bind_open_physics(lua_State *L);
void bind_open_motion(lua_State *L);

#endif
