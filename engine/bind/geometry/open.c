#include "bind/geometry/open.h"

void bind_open_geometry(lua_State *L) {
    open_curve(L);
}
