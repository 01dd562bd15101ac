/// Points as arguments, within the range that the geometry code can handle.
#ifndef BIND_GEOMETRY_POINT_H
#define BIND_GEOMETRY_POINT_H

#include "bind/math/math_types.h"

/// Returns `v`, which was read from `index`. Raises if a component is beyond LOB_MAX_COORDINATE.
LobVec3 check_coordinate_limit(lua_State *L, int index, LobVec3 v);
/// A finite vec3 within LOB_MAX_COORDINATE.
LobVec3 check_point(lua_State *L, int index);

#endif
