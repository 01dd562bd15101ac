/// What a host sets in the motion bindings.
#ifndef BIND_MOTION_MOTION_H
#define BIND_MOTION_MOTION_H

#include "bind/math/math_types.h"

/// Sets the seed of `lob.noise` for this Lua state. The default is 1.
void bind_seed_noise(lua_State *L, uint64_t seed);

#endif
