/// `lob.aim` and `lob.jump`.
#include "bind/math/math_types.h"
#include "bind/motion/open.h"
#include "bind/physics/physics.h"

#include <lob/aim.h>

/// The options of `lob.aim`. `speed`, `time` and `height` are negative unless given.
typedef struct AimRequest {
    LobAim aim;
    double speed, time, height;
    LobAimArc arc;
} AimRequest;

static void read_arc(lua_State *L, int index, void *member) {
    static const char *const arcs[] = {"low", "high", NULL};
    *(LobAimArc *)member = (LobAimArc)check_choice(L, index, arcs);
}

static void read_world(lua_State *L, int index, void *member) {
    LobWorldDef world = lob_world_get(check_world(L, index));
    ((LobForces *)member)->gravity = world.gravity;
    ((LobForces *)member)->wind = world.wind;
}

static const FieldKind kind_arc = {read_arc}, kind_world_forces = {read_world};

/// Options are read in this order, so `gravity` and `wind` override the values taken from `world`.
static const Field options[] = {{"from", &kind_vec3, offsetof(AimRequest, aim.from), FIELD_REQUIRED},
                                {"to", &kind_vec3, offsetof(AimRequest, aim.to), FIELD_REQUIRED},
                                {"target_velocity", &kind_vec3, offsetof(AimRequest, aim.target_velocity)},
                                {MEMBER(AimRequest, speed, positive)},
                                {MEMBER(AimRequest, time, positive)},
                                {MEMBER(AimRequest, height, nonnegative)},
                                {MEMBER(AimRequest, arc, arc)},
                                {"world", &kind_world_forces, offsetof(AimRequest, aim.forces)},
                                {"gravity", &kind_vec3, offsetof(AimRequest, aim.forces.gravity)},
                                {"wind", &kind_vec3, offsetof(AimRequest, aim.forces.wind)},
                                {"gravity_scale", &kind_finite, offsetof(AimRequest, aim.forces.gravity_scale)},
                                {"drag", &kind_nonnegative, offsetof(AimRequest, aim.forces.drag)},
                                {"quadratic_drag", &kind_nonnegative, offsetof(AimRequest, aim.forces.quadratic_drag)},
                                {NULL}};

static AimRequest check_request(lua_State *L) {
    AimRequest request = {.aim.forces = lob_default_forces(), .speed = -1, .time = -1, .height = -1};
    if (push_option(L, 1, "height")) {
        request.arc = LOB_AIM_HIGH;
        lua_pop(L, 2);
    }
    read_options(L, 1, options, &request);
    if ((request.speed >= 0) + (request.time >= 0) + (request.height >= 0) != 1)
        bind_error(L, "aim wants exactly one of the options 'speed', 'time' and 'height'");
    if (request.speed > LOB_MAX_AIM_SPEED) bind_error(L, "aim takes a speed of at most %.0f m/s", LOB_MAX_AIM_SPEED);
    if (request.time > LOB_MAX_AIM_TIME) bind_error(L, "aim takes a time of at most %.0f s", LOB_MAX_AIM_TIME);
    return request;
}

static bool solve(const AimRequest *request, LobLaunch *launch) {
    if (request->speed >= 0) return lob_aim_by_speed(&request->aim, request->speed, request->arc, launch);
    if (request->time >= 0) return lob_aim_by_time(&request->aim, request->time, launch);
    return lob_aim_by_height(&request->aim, request->height, request->arc, launch);
}

static int aim(lua_State *L) {
    AimRequest request = check_request(L);
    LobLaunch launch;
    if (!solve(&request, &launch)) return return_nil(L);
    push_vec3(L, launch.velocity);
    lua_pushnumber(L, launch.time);
    return 2;
}

static int jump(lua_State *L) {
    double height = check_positive(L, 1);
    LobJump result = lob_jump(height, check_positive(L, 2));
    if (!isfinite(result.gravity)) bind_error(L, "the jump's gravity would not be finite");
    lua_pushnumber(L, result.speed);
    lua_pushnumber(L, result.gravity);
    return 2;
}

void open_aim(lua_State *L) {
    static const luaL_Reg functions[] = {{"aim", aim}, {"jump", jump}, {NULL}};
    luaL_setfuncs(L, functions, 0);
}
