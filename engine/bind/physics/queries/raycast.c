/// `world:raycast` and `world:pick`.
#include "bind/physics/queries/queries.h"

static const char pixel_ray_key;

void bind_set_pixel_ray(lua_State *L, lua_CFunction pixel_ray) {
    lua_pushcfunction(L, pixel_ray);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &pixel_ray_key);
}

/// Checks the named value on top of the stack as a body or a collider. Returns a zeroed handle if it has been removed.
static LobOther check_ignored(lua_State *L, const char *wanted) {
    const WorldObject *body = bind_test(L, -1, &body_type), *collider = bind_test(L, -1, &collider_type);
    if (!body && !collider) bind_type_error(L, -1, wanted);
    check_same_world(L, -1, 1);
    return body ? (LobOther){.body = {body->id}} : (LobOther){.collider = {collider->id}};
}

/// Reads the option `ignore` into a scratch array, which stays on the stack.
static void read_ignore(lua_State *L, int options, LobCast *cast) {
    if (!push_option(L, options, "ignore")) return;
    bool is_list = lua_istable(L, -1);
    size_t count = is_list ? check_list(L, -1, 0, LOB_MAX_MEMBERS) : 1;
    LobOther *ignore = bind_push_scratch(L, count, sizeof *ignore);
    lua_insert(L, -3);
    cast->ignore = ignore;
    for (size_t i = 0; i < count; i++) {
        if (is_list) push_entry(L, -1, i + 1);
        LobOther other = check_ignored(L, is_list ? "a body or a collider" : "a body, a collider or a list of them");
        if (other.body.id.world || other.collider.id.world) ignore[cast->ignore_count++] = other;
        if (is_list) lua_pop(L, 2);
    }
}

static void read_max(lua_State *L, int index, void *member) {
    *(double *)member = check_range(L, index, 0, INFINITY);
}

static void read_radius(lua_State *L, int index, void *member) {
    *(double *)member = check_range(L, index, 0, LOB_MAX_MAGNITUDE);
}

static int cast_ray(lua_State *L, LobVec3 origin, LobVec3 direction, int options) {
    static const FieldKind kind_max = {read_max}, kind_radius = {read_radius};
    static const Field fields[] = {
        {"max", &kind_max, offsetof(LobCast, ray.max_distance)}, {MEMBER(LobCast, radius, radius)}, {"ignore"}, {NULL}};
    LobCast cast = {{origin, direction, INFINITY}};
    read_options(L, options, fields, &cast);
    read_ignore(L, options, &cast);
    LobCastHit hit;
    if (!lob_world_raycast(check_world(L, 1), &cast, &hit)) return return_nil(L);
    push_other(L, 1, hit.other);
    lua_createtable(L, 0, 4);
    lua_insert(L, -2);
    lua_setfield(L, -2, "other");
    set_contact_fields(L, hit.point, hit.normal);
    set_number_field(L, "distance", hit.distance);
    return 1;
}

int world_raycast(lua_State *L) {
    check_world(L, 1);
    LobVec3 origin = check_world_point(L, 2);
    return cast_ray(L, origin, check_direction(L, 3), 4);
}

int world_pick(lua_State *L) {
    check_world(L, 1);
    LobVec2 pixel = check_finite_vec2(L, 2);
    lua_settop(L, 3);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &pixel_ray_key) == LUA_TNIL)
        bind_error(L, "world:pick needs a scene's camera; use world:raycast");
    push_vec2(L, pixel);
    lua_call(L, 1, 2);
    LobVec3 origin = check_finite_vec3(L, 4);
    if (lob_vec3_length(origin) > LOB_MAX_MAGNITUDE) bind_arg_error(L, 2, "its ray starts beyond the limit of 1e12");
    return cast_ray(L, origin, check_direction(L, 5), 3);
}
