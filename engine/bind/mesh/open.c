#include "bind/mesh/open.h"

void bind_open_mesh(lua_State *L) {
    open_mesh(L);
    open_sphere_uv(L);
}
