/// Adds this folder's Lua names to the `lob` table: aiming, interpolation, easing, noise, random numbers and steering.
#ifndef BIND_MOTION_OPEN_H
#define BIND_MOTION_OPEN_H

#include "bind/kit/bind.h"

/// The `lob` table is on top of the stack, and stays there.
void bind_open_motion(lua_State *L);

// Its parts, for open.c.

void open_aim(lua_State *L);
void open_interpolation(lua_State *L);
void open_ease(lua_State *L);
void open_noise(lua_State *L);
void open_random(lua_State *L);
void open_steer(lua_State *L);

#endif
