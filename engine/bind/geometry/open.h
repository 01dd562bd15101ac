/// Adds this folder's Lua names to the `lob` table: `lob.curve`.
#ifndef BIND_GEOMETRY_OPEN_H
#define BIND_GEOMETRY_OPEN_H

#include "bind/kit/bind.h"

/// The `lob` table is on top of the stack, and stays there.
void bind_open_geometry(lua_State *L);

// Its parts, for open.c.

void open_curve(lua_State *L);

#endif
