/// `lob.sphere_uv`.
#include "bind/math/math_types.h"
#include "bind/mesh/open.h"

#include <lob/mesh_builders.h>

static int sphere_uv(lua_State *L) {
    LobVec3 center = check_finite_vec3(L, 1);
    push_vec2(L, lob_sphere_uv(center, check_finite_vec3(L, 2)));
    return 1;
}

void open_sphere_uv(lua_State *L) {
    lua_pushcfunction(L, sphere_uv);
    lua_setfield(L, -2, "sphere_uv");
}
