#include "bind/bind.h"

void bind_open_physics(lua_State *L) {
    (void)L;
}
