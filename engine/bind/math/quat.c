/// `quat`: constructors, operators and methods, and rotations as arguments and fields.
#include "bind/math/shared.h"

#include "bind/math/open.h"
#include "math/components.h"

/// A quaternion whose squared length is this close to 1 counts as normalized: a few rounding errors.
static const double UNIT_TOLERANCE = 1e-15;

static const char *const euler_orders[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", NULL};

/// The userdata holds x, y, z and w.
static const double *check_components(lua_State *L, int index) {
    return bind_check(L, index, &quat_type);
}

static LobQuat check_quat(lua_State *L, int index) {
    const double *components = check_components(L, index);
    return (LobQuat){components[0], components[1], components[2], components[3]};
}

LobQuat check_rotation(lua_State *L, int index) {
    LobQuat q = check_quat(L, index);
    if (q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0) bind_type_error(L, index, "a rotation");
    // Normalizing again could change the last bits, and a field should read back exactly what was written.
    return fabs(lob_quat_dot(q, q) - 1) < UNIT_TOLERANCE ? q : lob_quat_normalized(q);
}

void push_quat(lua_State *L, LobQuat q) {
    if (!components_finite((double[]){q.x, q.y, q.z, q.w}, 4)) bind_error(L, "the quat would not be finite");
    *(LobQuat *)bind_new(L, &quat_type, sizeof q, 0) = q;
}

static int return_quat(lua_State *L, LobQuat q) {
    push_quat(L, q);
    return 1;
}

static LobEulerOrder optional_order(lua_State *L, int index) {
    return is_given(L, index) ? (LobEulerOrder)check_choice(L, index, euler_orders) : LOB_EULER_XYZ;
}

static int quat_new(lua_State *L) {
    if (bind_begin_constructor(L) == 0) return return_quat(L, lob_quat_identity());
    return return_quat(L, (LobQuat){check_finite(L, 1), check_finite(L, 2), check_finite(L, 3), check_finite(L, 4)});
}

static int quat_axis_angle(lua_State *L) {
    LobVec3 axis = check_direction(L, 1);
    return return_quat(L, lob_quat_axis_angle(axis, check_finite(L, 2)));
}

static int quat_euler(lua_State *L) {
    LobVec3 angles = {check_finite(L, 1), check_finite(L, 2), check_finite(L, 3)};
    return return_quat(L, lob_quat_euler(angles, optional_order(L, 4)));
}

static int quat_between(lua_State *L) {
    LobVec3 from = check_finite_vec3(L, 1);
    return return_quat(L, lob_quat_between(from, check_finite_vec3(L, 2)));
}

static int quat_look(lua_State *L) {
    LobVec3 forward = check_finite_vec3(L, 1);
    return return_quat(L, lob_quat_look(forward, is_given(L, 2) ? check_finite_vec3(L, 2) : lob_vec3(0, 1, 0)));
}

static int quat_multiply(lua_State *L) {
    LobQuat a = check_quat(L, 1);
    if (bind_test(L, 2, &quat_type)) return return_quat(L, lob_quat_mul(a, check_quat(L, 2)));
    Vector b;
    if (!test_vector(L, 2, &b) || b.size == 4) bind_type_error(L, 2, "a quat or a vec3");
    push_vec3(L, lob_quat_rotate(check_rotation(L, 1), lob_vec3(b.v[0], b.v[1], b.v[2])));
    return 1;
}

static int quat_equal(lua_State *L) {
    const LobQuat *a = bind_test(L, 1, &quat_type), *b = bind_test(L, 2, &quat_type);
    lua_pushboolean(L, a && b && a->x == b->x && a->y == b->y && a->z == b->z && a->w == b->w);
    return 1;
}

static int quat_tostring(lua_State *L) {
    push_components_text(L, "quat", check_components(L, 1), 4);
    return 1;
}

static int quat_inverse(lua_State *L) {
    LobQuat q = lob_quat_normalized(lob_quat_conjugate(check_quat(L, 1)));
    double length = components_length(check_components(L, 1), 4);
    if (length > 0) return return_quat(L, (LobQuat){q.x / length, q.y / length, q.z / length, q.w / length});
    return return_nil(L);
}

static int quat_normalized(lua_State *L) {
    return return_quat(L, lob_quat_normalized(check_quat(L, 1)));
}

static int quat_dot(lua_State *L) {
    LobQuat a = check_quat(L, 1);
    lua_pushnumber(L, lob_quat_dot(a, check_quat(L, 2)));
    return 1;
}

static int quat_slerp(lua_State *L) {
    LobQuat a = check_rotation(L, 1), b = check_rotation(L, 2);
    return return_quat(L, lob_quat_slerp(a, b, check_finite(L, 3)));
}

static int quat_angle(lua_State *L) {
    LobQuat a = check_rotation(L, 1);
    lua_pushnumber(L, lob_quat_angle(a, check_rotation(L, 2)));
    return 1;
}

static int quat_to_euler(lua_State *L) {
    LobQuat q = check_rotation(L, 1);
    LobVec3 angles = lob_quat_to_euler(q, optional_order(L, 2));
    for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, lob_vec3_component(angles, axis));
    return 3;
}

static int quat_to_axis_angle(lua_State *L) {
    LobVec3 axis;
    double angle = lob_quat_to_axis_angle(check_rotation(L, 1), &axis);
    push_vec3(L, axis);
    lua_pushnumber(L, angle);
    return 2;
}

static int quat_unpack(lua_State *L) {
    const double *components = check_components(L, 1);
    for (int i = 0; i < 4; i++) lua_pushnumber(L, components[i]);
    return 4;
}

static int quat_near(lua_State *L) {
    const double *a = check_components(L, 1);
    return return_near(L, a, check_components(L, 2), 4);
}

static const luaL_Reg methods[] = {{"inverse", quat_inverse},
                                   {"normalized", quat_normalized},
                                   {"dot", quat_dot},
                                   {"slerp", quat_slerp},
                                   {"angle", quat_angle},
                                   {"to_euler", quat_to_euler},
                                   {"to_axis_angle", quat_to_axis_angle},
                                   {"unpack", quat_unpack},
                                   {"near", quat_near},
                                   {NULL}};
static const luaL_Reg metamethods[] = {
    {"__mul", quat_multiply}, {"__eq", quat_equal}, {"__tostring", quat_tostring}, {NULL}};
static const Field fields[] = {{MEMBER(LobQuat, x, finite)},
                               {MEMBER(LobQuat, y, finite)},
                               {MEMBER(LobQuat, z, finite)},
                               {MEMBER(LobQuat, w, finite)},
                               {NULL}};
const BindType quat_type = {"quat", true, methods, metamethods, fields, .size = sizeof(LobQuat)};

static void read_rotation(lua_State *L, int index, void *member) {
    *(LobQuat *)member = check_rotation(L, index);
}

static void push_rotation(lua_State *L, const void *member) {
    push_quat(L, *(const LobQuat *)member);
}

const FieldKind kind_rotation = {read_rotation, push_rotation};

void open_quat(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"axis_angle", quat_axis_angle}, {"euler", quat_euler}, {"between", quat_between}, {"look", quat_look}, {NULL}};
    bind_register(L, &quat_type);
    bind_push_namespace(L, "quat", functions, quat_new);
    lua_setfield(L, -2, "quat");
}
