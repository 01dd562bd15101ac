#include "bind/motion/open.h"

void bind_open_motion(lua_State *L) {
    open_aim(L);
    open_interpolation(L);
    open_ease(L);
    open_noise(L);
    open_random(L);
    open_steer(L);
}
