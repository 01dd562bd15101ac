/// Adds this folder's Lua names to the `lob` table: `lob.world`.
#ifndef BIND_PHYSICS_WORLD_OPEN_H
#define BIND_PHYSICS_WORLD_OPEN_H

#include "bind/kit/bind.h"

/// The `lob` table is on top of the stack, and stays there.
void bind_open_physics(lua_State *L);

// Its parts, for open.c.

void open_world(lua_State *L);

#endif
