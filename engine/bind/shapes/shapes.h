/// Shapes and frusta, for every binding that takes or returns one.
#ifndef BIND_SHAPES_SHAPES_H
#define BIND_SHAPES_SHAPES_H

#include "bind/mesh/mesh.h"

#include <lob/frustum.h>

/// Their userdata are a LobShape and a LobFrustum.
extern const BindType shape_type, frustum_type;

const LobShape *check_shape(lua_State *L, int index);
/// The new userdata retains the shape.
void push_shape(lua_State *L, LobShape shape);

/// `lob.shape.frustum`.
int shape_frustum(lua_State *L);

#endif
