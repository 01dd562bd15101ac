/// The matrix constructors: `mat2`, `mat3`, `mat4` and `lob.matrix`.
#include "bind/math/open.h"
#include "bind/math/shared.h"

static LobMatrix rotation_matrix(LobQuat rotation) {
    return lob_mat4_rotate(rotation, lob_vec3(0, 0, 0));
}

static int construct(lua_State *L, int size) {
    int given = bind_begin_constructor(L);
    LobMatrix m = lob_matrix_identity(size);
    if (given == 1 && lua_isuserdata(L, 1)) {
        m = size > 2 && bind_test(L, 1, &quat_type) ? rotation_matrix(check_rotation(L, 1)) : *check_matrix(L, 1);
        return return_matrix(L, lob_matrix_resized(&m, size));
    }
    if (given != 0 && given != size * size) bind_error(L, "mat%d wants %d numbers, got %d", size, size * size, given);
    for (int i = 0; i < given; i++) m.m[i / size][i % size] = check_finite(L, i + 1);
    return return_matrix(L, m);
}

static int mat2_new(lua_State *L) {
    return construct(L, 2);
}

static int mat3_new(lua_State *L) {
    return construct(L, 3);
}

static int mat4_new(lua_State *L) {
    return construct(L, 4);
}

/// Reads the named value at -1, a list or a vector, into `row`. Returns the row's length.
static int read_row(lua_State *L, double row[4]) {
    Vector vector = {0};
    if (!test_vector(L, -1, &vector)) {
        vector.size = (int)check_list(L, -1, 1, 4);
        for (int i = 0; i < vector.size; i++) {
            push_entry(L, -1, i + 1);
            vector.v[i] = check_finite(L, -1);
            lua_pop(L, 2);
        }
    }
    for (int i = 0; i < 4; i++) row[i] = vector.v[i];
    return vector.size;
}

/// `lob.matrix`.
static int matrix_from_rows(lua_State *L) {
    LobMatrix m = {(int)check_list(L, 1, 1, 4)};
    for (int r = 0; r < m.rows; r++) {
        push_entry(L, 1, r + 1);
        int length = read_row(L, m.m[r]);
        if (r > 0 && length != m.columns)
            bind_error(L, "row %d has %d numbers, but row 1 has %d", r + 1, length, m.columns);
        m.columns = length;
        lua_pop(L, 2);
    }
    return return_matrix(L, m);
}

static int mat2_rotate(lua_State *L) {
    return return_matrix(L, lob_mat2_rotate(check_finite(L, 1)));
}

static int mat3_translate(lua_State *L) {
    return return_matrix(L, lob_mat3_translate(check_finite_vec2(L, 1)));
}

static int mat3_scale(lua_State *L) {
    bool uniform = lua_type(L, 1) == LUA_TNUMBER;
    LobVec2 scale = uniform ? lob_vec2_scale(lob_vec2(1, 1), check_finite(L, 1)) : check_finite_vec2(L, 1);
    return return_matrix(L, lob_mat3_scale(scale));
}

static int mat3_rotate(lua_State *L) {
    double angle = check_finite(L, 1);
    return return_matrix(L, lob_mat3_rotate(angle, is_given(L, 2) ? check_finite_vec2(L, 2) : lob_vec2(0, 0)));
}

static int mat3_between(lua_State *L) {
    lua_settop(L, 2);
    size_t count;
    const LobVec2 *from = check_vec2_list(L, 1, 3, 3, &count), *to = check_vec2_list(L, 2, 3, 3, &count);
    LobMatrix m;
    if (lob_mat3_between(from, to, &m)) return return_matrix(L, m);
    return return_nil(L);
}

static int mat4_translate(lua_State *L) {
    return return_matrix(L, lob_mat4_translate(check_finite_vec3(L, 1)));
}

static int mat4_scale(lua_State *L) {
    return return_matrix(L, lob_mat4_scale(check_scale(L, 1)));
}

static int rotate_about(lua_State *L, LobVec3 axis) {
    return return_matrix(L, rotation_matrix(lob_quat_axis_angle(axis, check_finite(L, 1))));
}

static int mat4_rotate_x(lua_State *L) {
    return rotate_about(L, lob_vec3(1, 0, 0));
}

static int mat4_rotate_y(lua_State *L) {
    return rotate_about(L, lob_vec3(0, 1, 0));
}

static int mat4_rotate_z(lua_State *L) {
    return rotate_about(L, lob_vec3(0, 0, 1));
}

static int mat4_rotate(lua_State *L) {
    LobVec3 axis = check_direction(L, 1);
    LobQuat rotation = lob_quat_axis_angle(axis, check_finite(L, 2));
    return return_matrix(L, lob_mat4_rotate(rotation, is_given(L, 3) ? check_finite_vec3(L, 3) : lob_vec3(0, 0, 0)));
}

static int mat4_shear(lua_State *L) {
    static const Field options[] = {{MEMBER(LobShear, xy, finite)},
                                    {MEMBER(LobShear, xz, finite)},
                                    {MEMBER(LobShear, yx, finite)},
                                    {MEMBER(LobShear, yz, finite)},
                                    {MEMBER(LobShear, zx, finite)},
                                    {MEMBER(LobShear, zy, finite)},
                                    {NULL}};
    LobShear shear = {0};
    read_options(L, 1, options, &shear);
    return return_matrix(L, lob_mat4_shear(shear));
}

static int mat4_compose(lua_State *L) {
    LobPose pose = {check_finite_vec3(L, 1), is_given(L, 2) ? check_rotation(L, 2) : lob_quat_identity(),
                    is_given(L, 3) ? check_scale(L, 3) : lob_vec3(1, 1, 1)};
    return return_matrix(L, lob_mat4_compose(pose));
}

static int mat4_look_at(lua_State *L) {
    LobVec3 eye = check_finite_vec3(L, 1), target = check_finite_vec3(L, 2);
    return return_matrix(L,
                         lob_mat4_look_at(eye, target, is_given(L, 3) ? check_finite_vec3(L, 3) : lob_vec3(0, 1, 0)));
}

static int mat4_perspective(lua_State *L) {
    double fovy = check_positive(L, 1), aspect = check_positive(L, 2);
    double near_z = check_positive(L, 3), far_z = check_positive(L, 4);
    if (fovy >= LOB_PI) bind_type_error(L, 1, "an angle in radians, below pi");
    if (far_z == near_z) bind_arg_error(L, 4, "far must differ from near");
    return return_matrix(L, lob_mat4_perspective(fovy, aspect, near_z, far_z));
}

static LobViewVolume check_view_volume(lua_State *L) {
    double sides[6];
    for (int i = 0; i < 6; i++) {
        sides[i] = check_finite(L, i + 1);
        if (i % 2 == 1 && sides[i] == sides[i - 1]) bind_arg_error(L, i + 1, "opposite sides of the view must differ");
    }
    return (LobViewVolume){sides[0], sides[1], sides[2], sides[3], sides[4], sides[5]};
}

static int mat4_frustum(lua_State *L) {
    LobViewVolume volume = check_view_volume(L);
    check_positive(L, 5);
    check_positive(L, 6);
    return return_matrix(L, lob_mat4_frustum(volume));
}

static int mat4_ortho(lua_State *L) {
    return return_matrix(L, lob_mat4_ortho(check_view_volume(L)));
}

void open_matrix(lua_State *L) {
    static const luaL_Reg mat2[] = {{"rotate", mat2_rotate}, {NULL}};
    static const luaL_Reg mat3[] = {{"translate", mat3_translate},
                                    {"scale", mat3_scale},
                                    {"rotate", mat3_rotate},
                                    {"between", mat3_between},
                                    {NULL}};
    static const luaL_Reg mat4[] = {{"translate", mat4_translate},
                                    {"scale", mat4_scale},
                                    {"rotate_x", mat4_rotate_x},
                                    {"rotate_y", mat4_rotate_y},
                                    {"rotate_z", mat4_rotate_z},
                                    {"rotate", mat4_rotate},
                                    {"shear", mat4_shear},
                                    {"compose", mat4_compose},
                                    {"look_at", mat4_look_at},
                                    {"perspective", mat4_perspective},
                                    {"frustum", mat4_frustum},
                                    {"ortho", mat4_ortho},
                                    {NULL}};
    bind_register(L, &matrix_type);
    bind_push_namespace(L, "mat2", mat2, mat2_new);
    lua_setfield(L, -2, "mat2");
    bind_push_namespace(L, "mat3", mat3, mat3_new);
    lua_setfield(L, -2, "mat3");
    bind_push_namespace(L, "mat4", mat4, mat4_new);
    lua_setfield(L, -2, "mat4");
    lua_pushcfunction(L, matrix_from_rows);
    lua_setfield(L, -2, "matrix");
}
