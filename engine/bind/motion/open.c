#include "bind/bind.h"

void bind_open_motion(lua_State *L) {
    (void)L;
}
