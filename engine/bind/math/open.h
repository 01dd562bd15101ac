/// Adds this folder's Lua names to the `lob` table: vectors, quaternions, matrices, colours and transforms.
#ifndef BIND_MATH_OPEN_H
#define BIND_MATH_OPEN_H

#include "bind/kit/bind.h"

/// The `lob` table is on top of the stack, and stays there.
void bind_open_math(lua_State *L);

// Its parts, for open.c.

void open_vector(lua_State *L);
void open_quat(lua_State *L);
void open_matrix(lua_State *L);
void open_color(lua_State *L);
void open_transform(lua_State *L);

#endif
