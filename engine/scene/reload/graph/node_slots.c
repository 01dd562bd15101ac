/// Reads and writes the slots of each kind of node.
#include "scene/reload/graph/graph.h"
#include "scene/state/engine_modules.h"

#include <string.h>

/// Only their addresses matter.
static const char metatable_key, field_table_key;

void push_metatable_key(lua_State *L) {
    lua_pushlightuserdata(L, (void *)&metatable_key);
}

bool is_node(lua_State *L, int index, uint64_t last_shared) {
    if (lua_type(L, index) < LUA_TTABLE) return false;
    const BindType *type = bind_type_of(L, index);
    return !(type && type->is_value) && serial_of(L, index) > last_shared;
}

// Each add_ function adds slots to the table on top of the stack.

static void add_entries(lua_State *L, int table) {
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
    if (lua_getmetatable(L, table)) lua_rawsetp(L, -2, &metatable_key);
}

static void add_upvalues(lua_State *L, int closure) {
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, closure, i)); i++) {
        if (lua_iscfunction(L, closure)) {
            lua_rawseti(L, -2, i);
        } else {
            lua_pop(L, 1);
            lua_pushlightuserdata(L, lua_upvalueid(L, closure, i));
            lua_setfield(L, -2, name);
        }
    }
}

/// The index of the upvalue in its owner, as `lua_getupvalue` counts.
static int upvalue_index(lua_State *L, int upvalue, int owner) {
    luaL_checktype(L, owner, LUA_TFUNCTION);
    const void *id;
    for (int i = 1; (id = lua_upvalueid(L, owner, i)); i++)
        if (id == lua_touserdata(L, upvalue)) return i;
    bind_error(L, "a variable is not where it was");
}

/// A coroutine's slot key: the stack level in the high 32 bits, and in the low 32 the index for `lua_getlocal`, or 0
/// for the frame's function.
static lua_Integer frame_key(int level, int local) {
    return (lua_Integer)level << 32 | (uint32_t)local;
}

bool is_frame_function_key(lua_State *L, int key) {
    return (uint32_t)lua_tointeger(L, key) == 0;
}

/// `step` is 1 for locals and temporaries, and -1 for varargs.
static void add_locals(lua_State *L, lua_State *thread, const lua_Debug *frame, int level, int step) {
    for (int local = step; lua_getlocal(thread, frame, local); local += step) {
        lua_xmove(thread, L, 1);
        lua_rawseti(L, -2, frame_key(level, local));
    }
}

static bool is_unstarted(lua_State *thread) {
    lua_Debug frame;
    return lua_status(thread) == LUA_OK && !lua_getstack(thread, 0, &frame) && lua_gettop(thread) == 1;
}

static void add_frames(lua_State *L, lua_State *thread) {
    if (!lua_checkstack(thread, 1)) bind_error(L, "not enough memory");
    if (is_unstarted(thread)) {
        lua_pushvalue(thread, 1);
        lua_xmove(thread, L, 1);
        lua_rawseti(L, -2, 1);
    }
    lua_Debug frame;
    for (int level = 0; lua_status(thread) == LUA_YIELD && lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "f", &frame);
        lua_xmove(thread, L, 1);
        lua_rawseti(L, -2, frame_key(level, 0));
        add_locals(L, thread, &frame, level, 1);
        add_locals(L, thread, &frame, level, -1);
    }
}

bool is_field_table(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) return false;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &field_table_key);
    bool is_marked = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_marked;
}

/// Reads a table twice, to tell whether the getter creates it; if so, marks it for `is_field_table`.
static void add_field(lua_State *L, int object, const char *name) {
    if (lua_getfield(L, object, name) == LUA_TTABLE) {
        lua_getfield(L, object, name);
        if (!lua_rawequal(L, -1, -2)) {
            lua_rawgetp(L, LUA_REGISTRYINDEX, &field_table_key);
            lua_setmetatable(L, -3);
        }
        lua_pop(L, 1);
    }
    lua_setfield(L, -2, name);
}

static void add_given_field(lua_State *L, int object, const Field *field) {
    lua_pushcfunction(L, field->get_given);
    lua_pushvalue(L, object);
    lua_call(L, 1, 1);
    lua_setfield(L, -2, field->name);
}

static void add_contents(lua_State *L, int object, const BindType *type) {
    int slots = lua_gettop(L), members = slots + 1;
    lua_pushcfunction(L, type->contents);
    lua_pushvalue(L, object);
    lua_call(L, 1, 1);
    if (!lua_istable(L, members)) {
        lua_setfield(L, slots, "contents");
        return;
    }
    for (lua_Integer i = 1; lua_rawgeti(L, members, i) != LUA_TNIL; i++) lua_rawseti(L, slots, i);
    lua_settop(L, slots);
}

static void add_object(lua_State *L, int object, bool references_only) {
    const BindType *type = bind_type_of(L, object);
    if (!type) return;
    for (const Field *field = type->fields; field && field->name; field++) {
        if (field->get_given) {
            if (!references_only) add_given_field(L, object, field);
        } else if (field->get || (field->kind && !references_only)) {
            add_field(L, object, field->name);
        }
    }
    if (type->contents && (type->adopt || !references_only)) add_contents(L, object, type);
}

void push_slots(lua_State *L, int node, int owner, bool references_only) {
    int type = lua_type(L, node);
    lua_createtable(L, type == LUA_TTABLE ? (int)lua_rawlen(L, node) : 0, type == LUA_TUSERDATA ? 16 : 0);
    switch (type) {
    case LUA_TTABLE: add_entries(L, node); break;
    case LUA_TFUNCTION: add_upvalues(L, node); break;
    case LUA_TTHREAD: add_frames(L, lua_tothread(L, node)); break;
    case LUA_TUSERDATA: add_object(L, node, references_only); break;
    default: lua_getupvalue(L, owner, upvalue_index(L, node, owner)); lua_rawseti(L, -2, 1);
    }
}

static int read_slots(lua_State *L) {
    push_slots(L, 1, 2, false);
    return 1;
}

/// Pops a value into one of a coroutine's slots.
static void write_frame_slot(lua_State *L, lua_State *thread, lua_Integer key) {
    bool unstarted = is_unstarted(thread);
    lua_Debug frame;
    if (!unstarted && !lua_getstack(thread, (int)(key >> 32), &frame)) bind_error(L, "a call has ended");
    lua_xmove(L, thread, 1);
    if (unstarted) lua_replace(thread, 1);
    else if (!lua_setlocal(thread, &frame, (int)(uint32_t)key)) lua_pop(thread, 1);
}

/// Sets a field of the object at 1, from the name at 3 and the value at 4.
static void write_field(lua_State *L) {
    const BindType *type = bind_type_of(L, 1);
    const char *name = lua_type(L, 3) == LUA_TSTRING ? lua_tostring(L, 3) : "";
    const Field *field = type ? type->fields : NULL;
    while (field && field->name && strcmp(field->name, name) != 0) field++;
    lua_remove(L, 2);
    if (field && field->set_given) field->set_given(L);
    else lua_settable(L, 1);
}

/// engine.write_slot(node, owner, key, value). Raises if an object rejects the value.
static int write_slot(lua_State *L) {
    lua_settop(L, 4);
    switch (lua_type(L, 1)) {
    case LUA_TTABLE:
        if (lua_touserdata(L, 3) == &metatable_key) lua_setmetatable(L, 1);
        else lua_rawset(L, 1);
        break;
    case LUA_TFUNCTION: lua_setupvalue(L, 1, (int)lua_tointeger(L, 3)); break;
    case LUA_TTHREAD:
        if (!is_frame_function_key(L, 3)) write_frame_slot(L, lua_tothread(L, 1), lua_tointeger(L, 3));
        break;
    case LUA_TUSERDATA: write_field(L); break;
    default: lua_setupvalue(L, 2, upvalue_index(L, 1, 2));
    }
    return 0;
}

/// engine.join_upvalue(closure, own_upvalue, owner, upvalue): makes `closure` use `upvalue` instead of `own_upvalue`.
static int join_upvalue(lua_State *L) {
    lua_upvaluejoin(L, 1, upvalue_index(L, 2, 1), 3, upvalue_index(L, 4, 3));
    return 0;
}

/// engine.adopt(object, member, counterparts): moves a member of a new object into the live one.
static int adopt(lua_State *L) {
    const BindType *type = bind_type_of(L, 1);
    if (!type || !type->adopt) bind_error(L, "it takes no new members");
    return type->adopt(L);
}

/// engine.merge_contents(object, old, new): applies an edit of a live object's contents.
static int merge_contents(lua_State *L) {
    const BindType *type = bind_type_of(L, 1);
    if (!type || !type->merge_contents) bind_error(L, "its contents cannot be merged");
    return type->merge_contents(L);
}

static int test_field_table(lua_State *L) {
    lua_pushboolean(L, is_field_table(L, 1));
    return 1;
}

static int metatable_slot(lua_State *L) {
    push_metatable_key(L);
    return 1;
}

void open_node_slots(lua_State *L) {
    static const luaL_Reg functions[] = {{"read_slots", read_slots},           {"write_slot", write_slot},
                                         {"join_upvalue", join_upvalue},       {"adopt", adopt},
                                         {"merge_contents", merge_contents},   {"metatable_key", metatable_slot},
                                         {"is_field_table", test_field_table}, {NULL}};
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &field_table_key);
    add_engine_functions(L, functions);
}
