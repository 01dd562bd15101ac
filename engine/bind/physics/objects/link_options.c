/// The options of each kind of link, which are also its fields. A limit that is not set reads as nil.
#include "bind/physics/objects/link.h"

static void push_limit(lua_State *L, const void *member) {
    if (isinf(*(const double *)member)) lua_pushnil(L);
    else kind_finite.push(L, member);
}

static void read_min(lua_State *L, int index, void *member) {
    bool is_none = !is_given(L, index) || check_number(L, index) == -INFINITY;
    *(double *)member = is_none ? -INFINITY : check_finite(L, index);
}

static bool is_unlimited(lua_State *L, int index) {
    return !is_given(L, index) || check_number(L, index) == INFINITY;
}

static void read_max(lua_State *L, int index, void *member) {
    *(double *)member = is_unlimited(L, index) ? INFINITY : check_finite(L, index);
}

static void read_strength(lua_State *L, int index, void *member) {
    *(double *)member = is_unlimited(L, index) ? INFINITY : check_nonnegative(L, index);
}

/// liblob takes 0 for no limit, which a script would not expect.
static void read_break_limit(lua_State *L, int index, void *member) {
    *(double *)member = is_unlimited(L, index) ? INFINITY : check_positive(L, index);
}

static void read_half_angle(lua_State *L, int index, void *member) {
    *(double *)member = is_unlimited(L, index) ? LOB_PI : check_nonnegative(L, index);
}

static void push_half_angle(lua_State *L, const void *member) {
    if (*(const double *)member >= LOB_PI) lua_pushnil(L);
    else kind_finite.push(L, member);
}

// `speed` has offset 0, which makes `member` the whole definition.

static void read_speed(lua_State *L, int index, void *member) {
    LobLinkDef *def = member;
    def->motor = is_given(L, index);
    def->speed = def->motor ? check_finite(L, index) : 0;
}

static void push_speed(lua_State *L, const void *member) {
    const LobLinkDef *def = member;
    if (def->motor) lua_pushnumber(L, def->speed);
    else lua_pushnil(L);
}

static const FieldKind kind_min = {read_min, push_limit}, kind_max = {read_max, push_limit};
const FieldKind kind_strength = {read_strength, push_limit};
static const FieldKind kind_break_limit = {read_break_limit, push_limit};
static const FieldKind kind_half_angle = {read_half_angle, push_half_angle}, kind_speed = {read_speed, push_speed};

// clang-format off
#define OPTION(name, kind) {MEMBER(LobLinkDef, name, kind)}
#define LINK_OPTIONS {"a"}, {"b"}, OPTION(break_force, break_limit), OPTION(break_torque, break_limit), {"data"}
#define DISTANCE_OPTIONS LINK_OPTIONS, OPTION(length, nonnegative), OPTION(at_a, vec3), OPTION(at_b, vec3)
#define SPRING_OPTIONS OPTION(stiffness, nonnegative), OPTION(damping, nonnegative)
#define JOINT_OPTIONS LINK_OPTIONS, OPTION(anchor, vec3), OPTION(collide, boolean)
#define AXIS_OPTIONS OPTION(axis, direction), OPTION(min, min), OPTION(max, max), {"speed", &kind_speed}, \
    OPTION(strength, strength), SPRING_OPTIONS, OPTION(target, finite)
// clang-format on

static const Field spring_options[] = {DISTANCE_OPTIONS, SPRING_OPTIONS, {NULL}};
static const Field rigid_options[] = {DISTANCE_OPTIONS, {NULL}};
static const Field axis_options[] = {JOINT_OPTIONS, AXIS_OPTIONS, {NULL}};
static const Field socket_options[] = {
    JOINT_OPTIONS, OPTION(axis, direction), OPTION(cone, half_angle), OPTION(twist, half_angle), {NULL}};
static const Field weld_options[] = {JOINT_OPTIONS, {NULL}};
static const Field wheel_options[] = {
    JOINT_OPTIONS, AXIS_OPTIONS, OPTION(up, direction), OPTION(steer, finite), {NULL}};

const LinkKind link_kinds[LINK_KIND_COUNT] = {
    [LOB_LINK_SPRING] = {"spring", spring_options}, [LOB_LINK_ROD] = {"rod", rigid_options},
    [LOB_LINK_ROPE] = {"rope", rigid_options},      [LOB_LINK_HINGE] = {"hinge", axis_options},
    [LOB_LINK_SLIDER] = {"slider", axis_options},   [LOB_LINK_SOCKET] = {"socket", socket_options},
    [LOB_LINK_WELD] = {"weld", weld_options},       [LOB_LINK_WHEEL] = {"wheel", wheel_options}};
