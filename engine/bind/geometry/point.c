#include "bind/geometry/point.h"

#include "geometry/bounds.h"

LobVec3 check_coordinate_limit(lua_State *L, int index, LobVec3 v) {
    if (!is_within_coordinate_limit(v)) bind_type_error(L, index, "coordinates within the limit of 1e30");
    return v;
}

LobVec3 check_point(lua_State *L, int index) {
    return check_coordinate_limit(L, index, check_finite_vec3(L, index));
}
