/// `lob.gfx.world`: everything in a world, as the solver sees it.
#include "bind/physics/physics.h"
#include "bind/shapes/shapes.h"
#include "scene/api/drawing/drawing.h"

enum { POINT_WIDTH = 5, SPRING_BENDS = 12 };
static const Argb COLLIDER_COLOR = 0xff8492b0, SENSOR_COLOR = 0xa098c379, BODY_COLOR = 0xfff0a860;
static const Argb LINK_COLOR = 0xffd8dee9, PARTICLE_COLOR = 0xff61a5ef;

static StyleOptions with_default_color(StyleOptions options, Argb color) {
    if (!options.has_color) options.style.color = color;
    return options;
}

static Style style_with_default_color(const StyleOptions *options, Argb color) {
    StyleOptions result = with_default_color(*options, color);
    return resolve_3d_style(&result);
}

static void add_collider(lua_State *L, LobCollider collider, const StyleOptions *options) {
    bool is_sensor = lob_collider_get(collider).sensor;
    Style style = style_with_default_color(options, is_sensor ? SENSOR_COLOR : COLLIDER_COLOR);
    if (is_sensor) style.fill = 0;
    push_collider(L, 1, collider);
    lua_getfield(L, -1, "shape");
    add_shape(L, check_shape(L, lua_gettop(L)), lob_collider_offset(collider), &style);
    lua_pop(L, 2);
}

static void add_body(lua_State *L, LobBodyDef body, const Style *style, const Style *point_style) {
    if (!lob_vec3_is_zero(body.size)) {
        LobShape box = {LOB_SHAPE_BOX, .box = {.size = body.size, .rotation = lob_quat_identity()}};
        add_shape(L, &box, body.position, style);
    } else if (body.radius > 0) {
        add_sphere(L, (LobSphere){body.position, body.radius}, body.rotation, style);
    } else {
        add_path(L, COMMAND_PATH, point_style, &body.position, 1);
    }
}

/// Draws a zigzag, whose width is proportional to the spring's rest length.
static void add_spring(lua_State *L, LobVec3 a, LobVec3 b, double length, const Style *style) {
    LobVec3 axis = lob_vec3_sub(b, a), side = lob_vec3_normalized(lob_vec3_cross(axis, lob_vec3(0, 0, 1)));
    if (lob_vec3_is_zero(side)) side = lob_vec3(1, 0, 0);
    LobVec3 points[SPRING_BENDS + 4] = {a, lob_vec3_add_scaled(a, axis, 0.15)};
    for (int i = 0; i < SPRING_BENDS; i++) {
        LobVec3 along = lob_vec3_add_scaled(a, axis, 0.15 + 0.7 * (i + 0.5) / SPRING_BENDS);
        points[i + 2] = lob_vec3_add_scaled(along, side, (i % 2 ? 0.05 : -0.05) * length);
    }
    points[SPRING_BENDS + 2] = lob_vec3_add_scaled(a, axis, 0.85);
    points[SPRING_BENDS + 3] = b;
    add_path(L, COMMAND_PATH, style, points, SPRING_BENDS + 4);
}

static void add_link(lua_State *L, LobLink link, const Style *style) {
    LobVec3 ends[2];
    lob_link_ends(link, &ends[0], &ends[1]);
    LobLinkDef def = lob_link_get(link);
    if (def.kind == LOB_LINK_SPRING) add_spring(L, ends[0], ends[1], def.length, style);
    else add_path(L, COMMAND_PATH, style, ends, 2);
}

int gfx_world(lua_State *L) {
    check_world(L, 1);
    StyleOptions options = style_options_default();
    read_style(L, 2, style_fields, &options);
    LobWorld *world = check_world(L, 1);
    Style links = style_with_default_color(&options, LINK_COLOR),
          bodies = style_with_default_color(&options, BODY_COLOR), points = bodies;
    points.width = fminf(POINT_WIDTH * bodies.width, MAX_LINE_WIDTH);
    for (LobCollider it = lob_world_first_collider(world); lob_collider_exists(it); it = lob_collider_next(it))
        add_collider(L, it, &options);
    for (LobLink it = lob_world_first_link(world); lob_link_exists(it); it = lob_link_next(it)) add_link(L, it, &links);
    for (LobBody it = lob_world_first_body(world); lob_body_exists(it); it = lob_body_next(it))
        add_body(L, lob_body_get(it), &bodies, &points);
    for (LobParticles it = lob_world_first_particles(world); lob_particles_exists(it); it = lob_particles_next(it)) {
        push_particles(L, 1, it);
        add_particles(L, lua_gettop(L), NULL, with_default_color(options, PARTICLE_COLOR));
        lua_pop(L, 1);
    }
    return 0;
}
