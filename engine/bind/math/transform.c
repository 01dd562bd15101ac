/// `lob.transform`: a node of a transform hierarchy. The userdata is a LobPose, and its user value is its parent.
#include "bind/math/math_types.h"
#include "bind/math/open.h"

static LobPose *check_transform(lua_State *L, int index) {
    return bind_check(L, index, &transform_type);
}

/// Replaces the transform on top of the stack with its parent. Returns the parent's pose, or NULL at the root.
static const LobPose *replace_with_parent(lua_State *L) {
    lua_getiuservalue(L, -1, 1);
    lua_remove(L, -2);
    return lua_touserdata(L, -1);
}

/// The parent's local-to-world matrix, or the identity at the root.
static LobMatrix parent_matrix(lua_State *L, int index) {
    LobMatrix m = lob_matrix_identity(4);
    lua_pushvalue(L, index);
    for (const LobPose *pose = replace_with_parent(L); pose; pose = replace_with_parent(L)) {
        LobMatrix outer = lob_mat4_compose(*pose);
        m = lob_matrix_mul(&outer, &m);
    }
    lua_pop(L, 1);
    return m;
}

static LobMatrix world_matrix(lua_State *L, int index) {
    LobMatrix local = lob_mat4_compose(*check_transform(L, index)), parent = parent_matrix(L, index);
    LobMatrix m = lob_matrix_mul(&parent, &local);
    if (!lob_matrix_is_finite(&m)) bind_error(L, "the transform's matrix would not be finite");
    return m;
}

static int get_parent(lua_State *L) {
    lua_getiuservalue(L, 1, 1);
    return 1;
}

/// Checks that the value on top of the stack is nil, or can be the parent of the transform at 1.
static void check_parent(lua_State *L) {
    const LobPose *self = lua_touserdata(L, 1), *ancestor = is_given(L, -1) ? check_transform(L, -1) : NULL;
    for (lua_pushvalue(L, -1); ancestor; ancestor = replace_with_parent(L))
        if (ancestor == self) bind_error(L, "a transform cannot be its own ancestor");
    lua_pop(L, 1);
}

static int set_parent(lua_State *L) {
    check_parent(L);
    lua_setiuservalue(L, 1, 1);
    return 0;
}

static int transform_new(lua_State *L) {
    lua_settop(L, 1);
    LobPose *pose = bind_new(L, &transform_type, sizeof *pose, 1);
    *pose = (LobPose){.rotation = lob_quat_identity(), .scale = {1, 1, 1}};
    read_options(L, 1, transform_type.fields, pose);
    if (push_option(L, 1, "parent")) {
        check_transform(L, -1);
        lua_setiuservalue(L, 2, 1);
    }
    lua_settop(L, 2);
    return 1;
}

static int transform_matrix(lua_State *L) {
    push_matrix(L, world_matrix(L, 1));
    return 1;
}

static int transform_to_world(lua_State *L) {
    LobMatrix m = world_matrix(L, 1);
    push_vec3(L, lob_mat4_point(&m, check_finite_vec3(L, 2)));
    return 1;
}

static int transform_to_local(lua_State *L) {
    LobMatrix m = world_matrix(L, 1), inverse;
    LobVec3 point = check_finite_vec3(L, 2);
    if (lob_matrix_inverse(&m, &inverse)) push_vec3(L, lob_mat4_point(&inverse, point));
    else lua_pushnil(L);
    return 1;
}

static int transform_look_at(lua_State *L) {
    LobPose *pose = check_transform(L, 1);
    LobVec3 target = check_finite_vec3(L, 2), up = is_given(L, 3) ? check_direction(L, 3) : lob_vec3(0, 1, 0);
    LobMatrix parent = parent_matrix(L, 1), inverse;
    if (!lob_matrix_inverse(&parent, &inverse)) bind_error(L, "cannot aim a transform whose parent has no volume");
    LobVec3 forward = lob_vec3_sub(lob_mat4_point(&inverse, target), pose->position);
    if (!lob_vec3_is_finite(forward)) bind_arg_error(L, 2, "the point is too far away");
    if (pose->scale.z < 0) forward = lob_vec3_negate(forward);
    if (!lob_vec3_is_zero(forward)) pose->rotation = lob_quat_look(forward, lob_mat4_direction(&inverse, up));
    return 0;
}

/// The pose that `change` makes of `pose`, less any shear. The scale is applied last, so that one of zero does not lose
/// the rotation, and a negative one stays on its axis.
static LobPose changed_pose(const LobMatrix *change, LobPose pose) {
    LobMatrix unscaled = lob_mat4_compose((LobPose){pose.position, pose.rotation, {1, 1, 1}});
    LobMatrix changed = lob_matrix_mul(change, &unscaled);
    LobPose result = lob_mat4_decompose(&changed);
    result.scale = lob_vec3_mul(result.scale, pose.scale);
    return result;
}

static int transform_attach(lua_State *L) {
    LobPose *pose = check_transform(L, 1);
    lua_settop(L, 2);
    if (is_given(L, 2)) check_transform(L, 2);
    check_parent(L);
    get_parent(L);
    if (lua_rawequal(L, 2, 3)) return 0;
    lua_pop(L, 1);
    LobMatrix from = parent_matrix(L, 1), to = is_given(L, 2) ? world_matrix(L, 2) : lob_matrix_identity(4), inverse;
    if (!lob_matrix_inverse(&to, &inverse))
        bind_arg_error(L, 2, "it or an ancestor has a scale of zero, so no pose under it keeps the world pose");
    LobMatrix change = lob_matrix_mul(&inverse, &from);
    LobPose attached = changed_pose(&change, *pose);
    LobMatrix local = lob_mat4_compose(attached);
    if (!lob_matrix_is_finite(&local)) bind_error(L, "the transform's pose would not be finite");
    *pose = attached;
    lua_setiuservalue(L, 1, 1);
    return 0;
}

static const luaL_Reg methods[] = {{"matrix", transform_matrix},     {"to_world", transform_to_world},
                                   {"to_local", transform_to_local}, {"look_at", transform_look_at},
                                   {"attach", transform_attach},     {NULL}};
static const Field fields[] = {{MEMBER(LobPose, position, vec3), FIELD_PRINTED},
                               {MEMBER(LobPose, rotation, rotation), FIELD_PRINTED},
                               {MEMBER(LobPose, scale, scale), FIELD_PRINTED},
                               {"parent", .get = get_parent, .set = set_parent},
                               {NULL}};
const BindType transform_type = {"transform", false, methods, NULL, fields, .placement = world_matrix};

void open_transform(lua_State *L) {
    bind_register(L, &transform_type);
    lua_pushcfunction(L, transform_new);
    lua_setfield(L, -2, "transform");
}
