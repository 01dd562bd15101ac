#include "bind/motion/motion.h"

void bind_open_motion(lua_State *L) {
    open_curves(L);
    open_random(L);
}
