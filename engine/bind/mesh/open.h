/// Adds this folder's Lua names to the `lob` table: `lob.mesh` and `lob.sphere_uv`.
#ifndef BIND_MESH_OPEN_H
#define BIND_MESH_OPEN_H

#include "bind/kit/bind.h"

/// The `lob` table is on top of the stack, and stays there.
void bind_open_mesh(lua_State *L);

// Its parts, for open.c.

void open_mesh(lua_State *L);
void open_sphere_uv(lua_State *L);

#endif
