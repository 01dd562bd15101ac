/// Adds this folder's Lua names to the `lob` table: `lob.shape`.
#ifndef BIND_SHAPES_OPEN_H
#define BIND_SHAPES_OPEN_H

#include "bind/kit/bind.h"

/// The `lob` table is on top of the stack, and stays there.
void bind_open_shapes(lua_State *L);

// Its parts, for open.c.

void open_shape(lua_State *L);
void open_slice(lua_State *L);

#endif
