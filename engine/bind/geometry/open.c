#include "bind/geometry/geometry.h"

void bind_open_geometry(lua_State *L) {
    open_meshes(L);
    open_shapes(L);
}
