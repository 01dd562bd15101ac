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

__attribute__((visibility("default"))) int luaopen_lob(lua_State *L);

int luaopen_lob(lua_State *L) {
    bind_open(L, NULL);
    return 1;
}
