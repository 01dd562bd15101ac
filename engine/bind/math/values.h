/// The maths types, for every binding that takes or returns one.
#ifndef BIND_MATH_VALUES_H
#define BIND_MATH_VALUES_H

#include "bind/kit/bind.h"

extern const BindType vector_types[3], quat_type, matrix_type, color_type, transform_type;
/// For LobVec2, LobVec3, a unit LobVec3, a LobVec3 that may be given as one number, LobQuat and LobColor.
extern const Kind kind_vec2, kind_vec3, kind_direction, kind_scale, kind_rotation, kind_color;

/// A vector of any size. Components beyond its size are zero.
typedef struct Vector {
    int size;
    double v[4];
} Vector;

/// From a vector userdata only.
bool test_vector(lua_State *L, int index, Vector *vector);
/// A vector or a list of 2 to 4 numbers. Vectors are plain numbers, and so may hold NaN or infinity.
Vector check_vector(lua_State *L, int index);
/// The same, of one size. A vec2 will do for a vec3.
Vector check_vector_of_size(lua_State *L, int index, int size);
void push_vector(lua_State *L, Vector vector);

LobVec2 check_finite_vec2(lua_State *L, int index);
LobVec3 check_finite_vec3(lua_State *L, int index);
/// Not zero; returned with length 1.
LobVec3 check_direction(lua_State *L, int index);
/// A vec3, or one number for all three.
LobVec3 check_scale(lua_State *L, int index);
/// Pushes a scratch array of a list's points.
LobVec2 *check_vec2_list(lua_State *L, int index, size_t min, size_t max, size_t *count);
LobVec3 *check_vec3_list(lua_State *L, int index, size_t min, size_t max, size_t *count);
void push_vec2(lua_State *L, LobVec2 v);
void push_vec3(lua_State *L, LobVec3 v);

/// A quat that is not zero; returned with length 1.
LobQuat check_rotation(lua_State *L, int index);
/// Raises if it is not finite.
void push_quat(lua_State *L, LobQuat q);

const LobMatrix *check_matrix(lua_State *L, int index);
const LobMatrix *check_mat4(lua_State *L, int index);
/// Raises if it is not finite.
void push_matrix(lua_State *L, LobMatrix m);
/// A vec3, a mat4, a transform or a body.
LobMatrix check_placement(lua_State *L, int index);
/// A point, or the place of a mat4, a transform or a body.
LobVec3 check_location(lua_State *L, int index);

/// A colour or any spec of one.
LobColor check_color(lua_State *L, int index);
void push_color(lua_State *L, LobColor color);

// Within this folder.

extern const luaL_Reg vec2_methods[], vec3_methods[], vec4_methods[];
/// Pushes "name(1, 2, 3)".
void push_components_text(lua_State *L, const char *name, const double *numbers, int count);
/// Ends a `near` method: whether each pair differs by at most the tolerance at argument 3.
int return_near(lua_State *L, const double *a, const double *b, int count);

static inline int return_matrix(lua_State *L, LobMatrix m) {
    push_matrix(L, m);
    return 1;
}

void open_vector(lua_State *L);
void open_quat(lua_State *L);
void open_matrix(lua_State *L);
void open_color(lua_State *L);
void open_transform(lua_State *L);

#endif
