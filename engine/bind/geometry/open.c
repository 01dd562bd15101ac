#include "bind/mesh/mesh.h"

void bind_open_geometry(lua_State *L) {
    open_meshes(L);
    open_shapes(L);
}
