#include "bind/module.h"

#include "bind/geometry/curve.h"
#include "bind/shapes/shapes.h"

void bind_open(lua_State *L, const LobContext *host) {
    luaL_checkversion(L);
    bind_create_context(L, host);
    bind_namespace(L, "lob", NULL, NULL);
    lua_pushliteral(L, LOB_VERSION);
    lua_setfield(L, -2, "version");
    bind_open_math(L);
    open_curves(L);
    open_meshes(L);
    open_shapes(L);
    bind_open_physics(L);
    bind_open_motion(L);
}

__attribute__((visibility("default"))) int luaopen_lob(lua_State *L);

int luaopen_lob(lua_State *L) {
    bind_open(L, NULL);
    return 1;
}
