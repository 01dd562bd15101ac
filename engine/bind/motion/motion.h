/// What other bindings and the host need of the motion tools.
#ifndef BIND_MOTION_MOTION_H
#define BIND_MOTION_MOTION_H

#include "bind/math/values.h"

/// Picks the pattern of `lob.noise` for this Lua state. Until it is called, the seed is 1.
void bind_seed_noise(lua_State *L, uint64_t seed);

// Within this folder.

void open_aim(lua_State *L);
void open_interpolation(lua_State *L);
void open_ease(lua_State *L);
void open_random(lua_State *L);
void open_steer(lua_State *L);

#endif
