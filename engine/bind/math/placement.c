/// Arguments that say where something is: a point, a mat4, a transform or a body.
#include "bind/math/math_types.h"

LobMatrix check_placement(lua_State *L, int index) {
    const LobVec3 *plain = bind_test(L, index, &vector_types[1]);
    if (plain && lob_vec3_is_finite(*plain)) return lob_mat4_translate(*plain);
    const BindType *type = bind_type_of(L, index);
    if (type && type->placement) return type->placement(L, index);
    Vector vector;
    if (!lua_istable(L, index) && !test_vector(L, index, &vector))
        bind_type_error(L, index, "a vec3, a mat4, a transform or a body");
    return lob_mat4_translate(check_finite_vec3(L, index));
}

LobVec3 check_location(lua_State *L, int index) {
    const LobVec3 *plain = bind_test(L, index, &vector_types[1]);
    if (plain && lob_vec3_is_finite(*plain)) return *plain;
    const BindType *type = bind_type_of(L, index);
    if (!type || !type->placement) return check_finite_vec3(L, index);
    LobMatrix at = type->placement(L, index);
    return lob_vec3(at.m[0][3], at.m[1][3], at.m[2][3]);
}
