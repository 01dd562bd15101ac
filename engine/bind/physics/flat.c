/// The short forms that only a flat world accepts.
#include "bind/physics/shared.h"

bool is_in_flat_world(lua_State *L) {
    if (bind_test(L, 1, &world_type)) lua_pushvalue(L, 1);
    else lua_getiuservalue(L, 1, OBJECT_WORLD);
    bool is_flat = lob_world_get(check_world(L, lua_gettop(L))).flat;
    lua_pop(L, 1);
    return is_flat;
}

static double check_about_z(lua_State *L, int index, const char *wanted_in_3d) {
    if (!is_in_flat_world(L)) bind_type_error(L, index, wanted_in_3d);
    return check_finite(L, index);
}

LobQuat check_orientation(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TNUMBER) return check_rotation(L, index);
    return lob_quat_axis_angle(lob_vec3(0, 0, 1), check_about_z(L, index, "a quat (or in a flat world, an angle)"));
}

static void read_orientation(lua_State *L, int index, void *member) {
    *(LobQuat *)member = check_orientation(L, index);
}

static void push_orientation(lua_State *L, const void *member) {
    kind_rotation.push(L, member);
}

static void read_angular(lua_State *L, int index, void *member) {
    if (lua_type(L, index) != LUA_TNUMBER) kind_vec3.read(L, index, member);
    else *(LobVec3 *)member = lob_vec3(0, 0, check_about_z(L, index, "a vec3 (or in a flat world, a number)"));
}

static void push_angular(lua_State *L, const void *member) {
    kind_vec3.push(L, member);
}

const FieldKind kind_orientation = {read_orientation, push_orientation}, kind_angular = {read_angular, push_angular};
