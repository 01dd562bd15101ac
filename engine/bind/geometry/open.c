#include "bind/bind.h"

void bind_open_geometry(lua_State *L) {
    (void)L;
}
