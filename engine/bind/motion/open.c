#include "bind/motion/motion.h"

void bind_open_motion(lua_State *L) {
    open_aiming(L);
    open_blends(L);
    open_easings(L);
    open_random(L);
    open_steering(L);
}
