#include "scene/lualib/stock.h"

#include "scene/core/guard.h"

void call_held(lua_State *L, int arguments) {
    if (guard_call_held(L, arguments) == LUA_OK) return;
    if (lua_type(L, -1) == LUA_TSTRING) bind_error(L, "%s", lua_tostring(L, -1));
    lua_error(L);
}

int call_stock(lua_State *L) {
    lua_pushvalue(L, STOCK);
    lua_insert(L, 1);
    call_held(L, lua_gettop(L) - 1);
    return lua_gettop(L);
}

void replace_library_functions(lua_State *L, const char *library, const luaL_Reg *functions) {
    lua_getglobal(L, library);
    for (; functions->name; functions++) {
        lua_getfield(L, -1, functions->name);
        lua_pushcclosure(L, functions->func, 1);
        lua_setfield(L, -2, functions->name);
    }
    lua_pop(L, 1);
}
