/// Compares values, and the slots of two nodes.
#include "scene/lualib/key_order.h"
#include "scene/reload/graph/graph.h"
#include "scene/state/engine_modules.h"

#include <math.h>

/// engine.kind(value): two nodes can match only if their kinds are equal. Immutable values of one type have one kind.
static int kind(lua_State *L) {
    const BindType *type = bind_type_of(L, 1);
    if (type) lua_pushstring(L, type->name);
    else if (lua_iscfunction(L, 1)) lua_pushcfunction(L, lua_tocfunction(L, 1));
    else lua_pushstring(L, lua_islightuserdata(L, 1) ? "upvalue" : luaL_typename(L, 1));
    return 1;
}

/// Stricter than `==`: 1 differs from 1.0, and 0.0 from -0.0. But NaN equals NaN.
static bool same_number(lua_State *L, int a, int b) {
    if (lua_isinteger(L, a) || lua_isinteger(L, b))
        return lua_isinteger(L, a) == lua_isinteger(L, b) && lua_rawequal(L, a, b);
    double x = lua_tonumber(L, a), y = lua_tonumber(L, b);
    return (isnan(x) && isnan(y)) || (x == y && !signbit(x) == !signbit(y));
}

static bool same_plain(lua_State *L, int a, int b) {
    int type = lua_type(L, a);
    if (type != lua_type(L, b)) return false;
    if (type == LUA_TNUMBER) return same_number(L, a, b);
    return lua_rawequal(L, a, b) || (type == LUA_TUSERDATA && bind_values_equal(L, a, b));
}

static bool has_entries_of(lua_State *L, int table, int other) {
    int top = lua_gettop(L);
    bool has_all = true;
    for (lua_pushnil(L); has_all && lua_next(L, other); lua_pop(L, 2)) {
        lua_pushvalue(L, top + 1);
        lua_rawget(L, table);
        has_all = same_plain(L, top + 2, top + 3);
    }
    lua_settop(L, top);
    return has_all;
}

static bool same_value(lua_State *L, int a, int b) {
    if (same_plain(L, a, b)) return true;
    return is_field_table(L, a) && is_field_table(L, b) && has_entries_of(L, a, b) && has_entries_of(L, b, a);
}

static int same(lua_State *L) {
    lua_settop(L, 2);
    lua_pushboolean(L, same_value(L, 1, 2));
    return 1;
}

/// Adds the key at stack index 4 to the set at index 3, creating the set if it is nil.
static void note_difference(lua_State *L) {
    if (lua_isnil(L, 3)) {
        lua_newtable(L);
        lua_replace(L, 3);
    }
    lua_pushvalue(L, 4);
    lua_pushboolean(L, true);
    lua_rawset(L, 3);
}

/// engine.differing_keys(slots, other): the set of keys whose values differ, or nil if there are none.
static int differing_keys(lua_State *L) {
    lua_settop(L, 2);
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 2)) {
        lua_pushvalue(L, 4);
        lua_rawget(L, 2);
        if (!same_value(L, 5, 6)) note_difference(L);
    }
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 2)) {
        lua_pushvalue(L, 4);
        if (lua_rawget(L, 1) == LUA_TNIL) note_difference(L);
    }
    return 1;
}

static int comes_before(lua_State *L) {
    lua_pushboolean(L, key_comes_before(L, 1, 2));
    return 1;
}

void open_equality(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"kind", kind}, {"same", same}, {"differing_keys", differing_keys}, {"comes_before", comes_before}, {NULL}};
    add_engine_functions(L, functions);
}
