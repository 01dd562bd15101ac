#include "bind/physics/world/open.h"

void bind_open_physics(lua_State *L) {
    open_world(L);
}
