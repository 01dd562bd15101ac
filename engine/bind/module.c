#include "bind/module.h"

#include "bind/geometry/open.h"
#include "bind/math/open.h"
#include "bind/mesh/open.h"
#include "bind/motion/open.h"
#include "bind/physics/world/open.h"
#include "bind/shapes/open.h"

void bind_open(lua_State *L, const LobContext *host) {
    luaL_checkversion(L);
    bind_create_context(L, host);
    bind_push_namespace(L, "lob", NULL, NULL);
    lua_pushliteral(L, LOB_VERSION);
    lua_setfield(L, -2, "version");
    bind_open_math(L);
    bind_open_geometry(L);
    bind_open_mesh(L);
    bind_open_shapes(L);
    bind_open_physics(L);
    bind_open_motion(L);
}

static int give_default(lua_State *L) {
    check_string(L, 1);
    if (!is_given(L, 2)) bind_type_error(L, 2, "a default");
    // A scene gets a float unless the step is an integer.
    if (lua_type(L, 2) != LUA_TNUMBER) lua_pushvalue(L, 2);
    else if (lua_isinteger(L, 5)) lua_pushinteger(L, check_integer(L, 2, LUA_MININTEGER, LUA_MAXINTEGER));
    else lua_pushnumber(L, lua_tonumber(L, 2));
    return 1;
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

__attribute__((visibility("default"))) int luaopen_lob(lua_State *L);

/// With stand-ins for a scene's tuning calls, so that a module that was tuned in one runs unchanged.
int luaopen_lob(lua_State *L) {
    static const luaL_Reg stand_ins[] = {
        {"param", give_default}, {"trace", do_nothing}, {"plot", do_nothing}, {"mark", do_nothing}, {NULL}};
    bind_open(L, NULL);
    luaL_setfuncs(L, stand_ins, 0);
    return 1;
}
