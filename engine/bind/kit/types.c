/// Userdata types: their metatables, identity and fields.
#include "bind/kit/bind.h"

#include <string.h>

/// The key of the BindType in a metatable. No script or other module can forge this address.
static const char type_key;
/// A metatable also holds its BindType at this array index. That is faster to read, but a foreign metatable may hold
/// anything there.
enum { TYPE_SLOT = 1 };

typedef union RecordBuffer {
    max_align_t alignment;
    char bytes[BIND_MAX_RECORD_SIZE];
} RecordBuffer;

const BindType *bind_type_of(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
    lua_rawgetp(L, -1, &type_key);
    const BindType *type = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return type;
}

void *bind_peek(lua_State *L, int index, const void **type) {
    void *self = lua_touserdata(L, index);
    *type = NULL;
    if (!self || !lua_getmetatable(L, index)) return NULL;
    lua_rawgeti(L, -1, TYPE_SLOT);
    *type = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return self;
}

void *bind_test(lua_State *L, int index, const BindType *type) {
    const void *actual;
    void *self = bind_peek(L, index, &actual);
    return actual == type ? self : NULL;
}

void *bind_check(lua_State *L, int index, const BindType *type) {
    void *self = bind_test(L, index, type);
    if (self) return self;
    char wanted[100];
    snprintf(wanted, sizeof wanted, "%s%s%s", bind_article(type), type->name,
             index == 1 ? " (methods are called with ':')" : "");
    bind_type_error(L, index, wanted);
}

void *bind_new(lua_State *L, const BindType *type, size_t size, int user_values) {
    if (type->destroy) bind_report_memory(L);
    void *self = memset(lua_newuserdatauv(L, size, user_values), 0, size);
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
    return self;
}

bool bind_values_equal(lua_State *L, int a, int b) {
    const BindType *type = bind_type_of(L, a);
    if (!type || !type->is_value || bind_type_of(L, b) != type) return false;
    if (type->same) return type->same(lua_touserdata(L, a), lua_touserdata(L, b));
    size_t size = lua_rawlen(L, a);
    return size == lua_rawlen(L, b) && memcmp(lua_touserdata(L, a), lua_touserdata(L, b), size) == 0;
}

int bind_eq_metamethod(lua_State *L) {
    lua_pushboolean(L, bind_values_equal(L, 1, 2));
    return 1;
}

/// In a metamethod: checks that argument 1 is of the metamethod's own type, and returns the type.
static const BindType *check_self(lua_State *L) {
    const BindType *type = lua_touserdata(L, BIND_TYPE);
    bind_check(L, 1, type);
    return type;
}

/// Returns the record of the userdata at 1: the userdata itself, or `copy` as filled by the type's `load`.
static char *load_record(lua_State *L, const BindType *type, RecordBuffer *copy) {
    if (!type->load) return lua_touserdata(L, 1);
    type->load(L, 1, copy);
    return copy->bytes;
}

/// Pushes the method, or the Field as light userdata, that argument 2 names. Returns its Lua type.
static int push_member(lua_State *L, const BindType *type) {
    lua_pushvalue(L, 2);
    int found = lua_rawget(L, BIND_MEMBERS);
    if (found != LUA_TNIL) return found;
    Suggestion suggestion = {bind_push_key_text(L, 2)};
    bind_offer_keys(L, BIND_MEMBERS, &suggestion);
    bind_name_error(L, "field", type->name, &suggestion);
}

int bind_index(lua_State *L) {
    const BindType *type = lua_touserdata(L, BIND_TYPE);
    if (push_member(L, type) == LUA_TFUNCTION) return 1;
    const Field *field = lua_touserdata(L, -1);
    check_self(L);
    lua_settop(L, 2);
    if (field->get) return field->get(L);
    RecordBuffer copy;
    field->kind->push(L, load_record(L, type, &copy) + field->offset);
    return 1;
}

_Noreturn static void raise_immutable(lua_State *L, const BindType *type) {
    const char *key = bind_push_key_text(L, 2);
    if (lua_getfield(L, BIND_MEMBERS, "with") == LUA_TNIL)
        bind_error(L, "%s%s cannot be changed", bind_article(type), type->name);
    bind_error(L, "%s%s cannot be changed; assign a new one, as in body.position = body.position:with{ %s = 1 }",
               bind_article(type), type->name, key);
}

static int default_newindex(lua_State *L) {
    const BindType *type = check_self(L);
    lua_settop(L, 3);
    if (type->is_value) raise_immutable(L, type);
    push_member(L, type);
    const Field *field = lua_touserdata(L, -1);
    if (!field || field->flags & FIELD_READ_ONLY) bind_error(L, "%s.%s is read-only", type->name, lua_tostring(L, 2));
    lua_pop(L, 1);
    if (field->set) return field->set(L);
    RecordBuffer copy;
    char *record = load_record(L, type, &copy);
    field->kind->read(L, -1, record + field->offset);
    if (type->store) type->store(L, 1, record);
    return 0;
}

int bind_set_fields(lua_State *L) {
    const BindType *type = bind_type_of(L, 1);
    if (!type || type->is_value || !type->fields) bind_type_error(L, 1, "an object (methods are called with ':')");
    RecordBuffer copy;
    char *record = load_record(L, type, &copy);
    read_options(L, 2, type->fields, record);
    if (type->store) type->store(L, 1, record);
    return 0;
}

/// Removes the metatable too, because another finalizer may still reach the userdata and must not use the freed
/// resource.
static int default_gc(lua_State *L) {
    check_self(L)->destroy(lua_touserdata(L, 1));
    lua_pushnil(L);
    lua_setmetatable(L, 1);
    return 0;
}

static int default_tostring(lua_State *L) {
    bind_push_fields_text(L, 1, check_self(L));
    return 1;
}

static int default_concat(lua_State *L) {
    for (int i = 1; i <= 2; i++) {
        if (!lua_isstring(L, i) && !bind_type_of(L, i)) bind_type_error(L, i, "a string");
        bind_push_text(L, i);
    }
    lua_concat(L, 2);
    return 1;
}

static void push_members(lua_State *L, const BindType *type) {
    lua_newtable(L);
    if (type->methods) luaL_setfuncs(L, type->methods, 0);
    for (const Field *field = type->fields; field && field->name; field++) {
        if (!field->kind && !field->get) continue; // an option, but not a field
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
}

/// The members table is on top of the stack, with the metatable beneath it.
static void add_metamethods(lua_State *L, const BindType *type, const luaL_Reg *functions) {
    int members = lua_gettop(L), metatable = members - 1;
    lua_pushvalue(L, metatable);
    lua_pushvalue(L, members);
    lua_pushlightuserdata(L, (void *)type);
    lua_pushvalue(L, metatable);
    luaL_setfuncs(L, functions, 3);
    lua_pop(L, 1);
}

void bind_register(lua_State *L, const BindType *type) {
    static const luaL_Reg common[] = {{"__index", bind_index},
                                      {"__newindex", default_newindex},
                                      {"__tostring", default_tostring},
                                      {"__concat", default_concat},
                                      {NULL}};
    static const luaL_Reg owning[] = {{"__gc", default_gc}, {NULL}};
    bool is_registered = lua_rawgetp(L, LUA_REGISTRYINDEX, type) != LUA_TNIL;
    lua_pop(L, 1);
    if (is_registered) return;
    lua_createtable(L, TYPE_SLOT, 32);
    push_members(L, type);
    add_metamethods(L, type, common);
    if (type->destroy) add_metamethods(L, type, owning);
    if (type->metamethods) add_metamethods(L, type, type->metamethods);
    lua_setfield(L, -2, "__members"); // for tools that list the API
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    lua_pushlightuserdata(L, (void *)type);
    lua_rawsetp(L, -2, &type_key);
    lua_pushlightuserdata(L, (void *)type);
    lua_rawseti(L, -2, TYPE_SLOT);
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

void bind_add_method(lua_State *L, const BindType *type, const char *name, lua_CFunction method) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_getfield(L, -1, "__members");
    lua_pushcfunction(L, method);
    lua_setfield(L, -2, name);
    lua_pop(L, 2);
}
