/// Curves, for every binding that takes one.
#ifndef BIND_GEOMETRY_CURVE_H
#define BIND_GEOMETRY_CURVE_H

#include "bind/math/math_types.h"

#include <lob/curve.h>

extern const BindType curve_type;

const LobCurve *check_curve(lua_State *L, int index);

#endif
