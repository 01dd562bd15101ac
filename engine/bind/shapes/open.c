#include "bind/shapes/open.h"

void bind_open_shapes(lua_State *L) {
    open_shape(L);
    open_slice(L);
}
