/// `lob.steer`: the steering behaviours seek, flee, arrive and pursue.
#include "bind/math/math_types.h"
#include "bind/motion/open.h"

#include <lob/steer.h>

#include <string.h>

typedef LobVec3 Behaviour(LobMover self, LobMover target, LobSteering limits);

static bool has_field(const BindType *type, const char *name) {
    for (const Field *field = type ? type->fields : NULL; field && field->name; field++)
        if (strcmp(field->name, name) == 0) return true;
    return false;
}

/// Reads a vec3 field of the table or userdata at `index`. False if there is no such field.
static bool read_vector_field(lua_State *L, int index, const char *name, LobVec3 *vector) {
    if (!lua_istable(L, index) && !has_field(bind_type_of(L, index), name)) return false;
    lua_pushstring(L, name);
    bool found = lua_getfield(L, index, name) != LUA_TNIL;
    if (found) *vector = check_finite_vec3(L, -1);
    lua_pop(L, 2);
    return found;
}

static LobMover check_agent(lua_State *L, int index) {
    LobMover self;
    if (!read_vector_field(L, index, "position", &self.position) ||
        !read_vector_field(L, index, "velocity", &self.velocity))
        bind_type_error(L, index, "a body, or a table with a position and a velocity");
    return self;
}

static LobMover check_target(lua_State *L, int index) {
    LobMover target = {0};
    Vector point;
    if (read_vector_field(L, index, "position", &target.position))
        read_vector_field(L, index, "velocity", &target.velocity);
    else if (lua_istable(L, index) || test_vector(L, index, &point)) target.position = check_finite_vec3(L, index);
    else bind_type_error(L, index, "a point or a body");
    return target;
}

static int steer(lua_State *L, Behaviour *behaviour) {
    static const Field options[] = {{MEMBER(LobSteering, speed, nonnegative), FIELD_REQUIRED},
                                    {MEMBER(LobSteering, acceleration, nonnegative), FIELD_REQUIRED},
                                    {NULL}};
    LobMover self = check_agent(L, 1), target = check_target(L, 2);
    LobSteering limits;
    read_options(L, 3, options, &limits);
    LobVec3 acceleration = behaviour(self, target, limits);
    if (!lob_vec3_is_finite(acceleration)) bind_error(L, "the numbers are too large to steer by");
    push_vec3(L, acceleration);
    return 1;
}

static int steer_seek(lua_State *L) {
    return steer(L, lob_steer_seek);
}

static int steer_flee(lua_State *L) {
    return steer(L, lob_steer_flee);
}

static int steer_arrive(lua_State *L) {
    return steer(L, lob_steer_arrive);
}

static int steer_pursue(lua_State *L) {
    return steer(L, lob_steer_pursue);
}

void open_steer(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"seek", steer_seek}, {"flee", steer_flee}, {"arrive", steer_arrive}, {"pursue", steer_pursue}, {NULL}};
    bind_push_namespace(L, "lob.steer", functions, NULL);
    lua_setfield(L, -2, "steer");
}
