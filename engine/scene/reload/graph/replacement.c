/// Substitutes one value for another in the keys and values of tables.
#include "scene/reload/graph/graph.h"
#include "scene/state/engine_modules.h"

/// Stack indices during `replace`. REKEYED holds the entries whose key has been replaced: `lua_next` forbids adding
/// keys to TABLE until its traversal is over.
enum { TABLES = 1, REPLACEMENTS, REKEYED, TABLES_KEY, TABLE, KEY, VALUE, NEW_KEY };

bool push_replaced(lua_State *L, int replacements, int index) {
    lua_pushvalue(L, index);
    if (lua_rawget(L, replacements) != LUA_TNIL) return true;
    lua_copy(L, index, -1);
    return false;
}

/// Replaces the values in TABLE, and moves the entries whose key is replaced to REKEYED. Returns whether it moved any.
static bool replace_or_move(lua_State *L) {
    bool has_moved = false;
    for (lua_pushnil(L); lua_next(L, TABLE); lua_settop(L, KEY)) {
        if (lua_type(L, KEY) < LUA_TTABLE && lua_type(L, VALUE) < LUA_TTABLE && !lua_islightuserdata(L, VALUE))
            continue;
        bool new_key = lua_type(L, KEY) >= LUA_TTABLE && push_replaced(L, REPLACEMENTS, KEY);
        lua_settop(L, new_key ? NEW_KEY : VALUE);
        if (!new_key) lua_pushvalue(L, KEY);
        if (!push_replaced(L, REPLACEMENTS, VALUE) && !new_key) continue;
        lua_rawset(L, new_key ? REKEYED : TABLE);
        if (!new_key) continue;
        lua_pushvalue(L, KEY);
        lua_pushnil(L);
        lua_rawset(L, TABLE);
        has_moved = true;
    }
    return has_moved;
}

/// Empties REKEYED into TABLE.
static void move_back(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, REKEYED);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, TABLE);
    }
    lua_newtable(L);
    lua_replace(L, REKEYED);
}

/// engine.replace(tables, replacements)
static int replace(lua_State *L) {
    lua_settop(L, REPLACEMENTS);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, TABLES); lua_settop(L, TABLES_KEY))
        if (replace_or_move(L)) move_back(L);
    return 0;
}

void open_replacement(lua_State *L) {
    static const luaL_Reg functions[] = {{"replace", replace}, {NULL}};
    add_engine_functions(L, functions);
}
