/// Namespaces: tables of functions, such as `lob.mesh`, that report misspelt names and may be callable.
#include "bind/kit/bind.h"

/// A namespace's `__index`. Upvalue 1 is the namespace's name.
static int raise_unknown_name(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    Suggestion suggestion = {bind_push_key_text(L, 2)};
    bind_offer_keys(L, 1, &suggestion);
    bind_name_error(L, "name", lua_tostring(L, lua_upvalueindex(1)), &suggestion);
}

void bind_push_namespace(lua_State *L, const char *name, const luaL_Reg *functions, lua_CFunction constructor) {
    lua_newtable(L);
    if (functions) luaL_setfuncs(L, functions, 0);
    lua_createtable(L, 0, 2);
    lua_pushstring(L, name);
    lua_pushcclosure(L, raise_unknown_name, 1);
    lua_setfield(L, -2, "__index");
    if (constructor) {
        lua_pushcfunction(L, constructor);
        lua_setfield(L, -2, "__call");
    }
    lua_setmetatable(L, -2);
}

int bind_begin_constructor(lua_State *L) {
    if (lua_gettop(L) > 0) lua_remove(L, 1);
    return lua_gettop(L);
}
