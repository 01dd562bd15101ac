/// `lob.gfx.shape`: draws shapes and frusta as meshes and lines.
#include "bind/shapes/shapes.h"
#include "base/elementary/real.h"
#include "scene/api/drawing/drawing.h"
#include "shapes/hull.h"

#include <lob/mesh_builders.h>

enum { CAPSULE_SLICES = 12, PLANE_SIZE = 20, DISC_SEGMENTS = 48 };
/// Round a sphere or capsule that is drawn with a `crease`, and from pole to pole of such a sphere.
enum { FINE_SLICES = 48, FINE_STACKS = 24 };
/// The side of the square that stands for a plane in a flat world. Its other edges are out of sight in pixel units too.
static const double HALF_PLANE_SIZE = 1e6;

/// The addresses of these are the registry keys of the unit meshes. The square and the disc face +Z.
static const char UNIT_BOX, UNIT_SPHERE, FINE_SPHERE, UNIT_SQUARE, UNIT_DISC;

static LobVec3 placed_point(ShapePlace place, LobVec3 point) {
    return lob_vec3_add(place.offset, lob_quat_rotate(place.rotation, point));
}

LobMatrix placed_matrix(ShapePlace place, LobPose pose) {
    return lob_mat4_compose(
        (LobPose){placed_point(place, pose.position), lob_quat_mul(place.rotation, pose.rotation), pose.scale});
}

/// Pops a mesh, which something else must keep alive.
static PlacedMesh pop_mesh(lua_State *L, LobMatrix at) {
    PlacedMesh placed = placed_mesh(check_mesh(L, lua_gettop(L)), at);
    lua_pop(L, 1);
    return placed;
}

static PlacedMesh unit_mesh(lua_State *L, const char *key, LobMatrix at) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, key);
    return pop_mesh(L, at);
}

/// Pops an empty mesh into the registry, as the owner of `mesh`.
static void keep_unit_mesh(lua_State *L, const char *key, LobMesh *mesh, const LobError *error) {
    *(LobMesh **)lua_touserdata(L, -1) = mesh;
    bind_ensure(L, mesh, error);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

/// Few scenes need it, so it is made on first use.
static PlacedMesh fine_sphere_mesh(lua_State *L, LobMatrix at) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &FINE_SPHERE) == LUA_TNIL) {
        LobSphereMeshDef def = lob_sphere_mesh_default();
        def.slices = FINE_SLICES;
        def.stacks = FINE_STACKS;
        LobError error;
        push_empty_mesh(L);
        retain_for_picture(L, -1); // in case a finalizer draws too, and one mesh replaces the other
        keep_unit_mesh(L, &FINE_SPHERE, lob_mesh_sphere(bind_context(L), def, &error), &error);
    }
    lua_pop(L, 1);
    return unit_mesh(L, &FINE_SPHERE, at);
}

/// Of diameter 1.
static PlacedMesh unit_ball(lua_State *L, ShapePlace place, LobMatrix at) {
    if (place.is_flat) return unit_mesh(L, &UNIT_DISC, at);
    return place.is_fine ? fine_sphere_mesh(L, at) : unit_mesh(L, &UNIT_SPHERE, at);
}

static PlacedMesh sphere_mesh(lua_State *L, LobSphere sphere, ShapePlace place) {
    double size = 2 * sphere.radius;
    return unit_ball(L, place, placed_matrix(place, (LobPose){sphere.center, lob_quat_identity(), {size, size, size}}));
}

static void add_ball(lua_State *L, LobSphere sphere, ShapePlace place, const Style *style) {
    const LobMeshData *mesh = unit_ball(L, place, (LobMatrix){0}).mesh;
    prepare_mesh(L, mesh, style);
    BallCommand *ball = add_command(L, COMMAND_BALL, style, sizeof *ball, mesh_primitive_count(mesh, style));
    sphere.center = placed_point(place, sphere.center);
    *ball = (BallCommand){ball->command, mesh, sphere, place.rotation, place.is_flat, place.is_turning};
}

/// A box with no thickness is drawn as one face, so that a translucent fill blends once.
static PlacedMesh box_mesh(lua_State *L, LobBox box, ShapePlace place) {
    LobVec3 size = box.size;
    bool is_outline = place.is_flat && box.rotation.x == 0 && box.rotation.y == 0;
    const char *key = is_outline || size.x == 0 || size.y == 0 || size.z == 0 ? &UNIT_SQUARE : &UNIT_BOX;
    LobPose pose = {box.center, box.rotation, size};
    if (key == &UNIT_SQUARE && !is_outline && size.z != 0) {
        // A third of a turn about the diagonal takes the square's Z to X, and the other way round to Y.
        LobQuat third = size.x == 0 ? (LobQuat){0.5, 0.5, 0.5, 0.5} : (LobQuat){-0.5, -0.5, -0.5, 0.5};
        pose.rotation = lob_quat_mul(box.rotation, third);
        pose.scale = size.x == 0 ? lob_vec3(size.y, size.z, 0) : lob_vec3(size.z, size.x, 0);
    }
    return unit_mesh(L, key, placed_matrix(place, pose));
}

/// One face, toward +Z: two half discs, whose centres are `length` apart along Y.
static LobMesh *stadium_mesh(const LobContext *context, double radius, double length, LobError *error) {
    enum { HALF = DISC_SEGMENTS / 2 + 1, COUNT = 2 * HALF };
    LobVec3 vertices[COUNT];
    uint32_t indices[COUNT], starts[] = {0, COUNT};
    for (uint32_t i = 0; i < HALF; i++) {
        LobVec2 at = lob_vec2_polar(radius, i * LOB_PI / (HALF - 1));
        vertices[i] = lob_vec3(at.x, at.y + length / 2, 0);
        vertices[HALF + i] = lob_vec3_negate(vertices[i]);
    }
    for (uint32_t i = 0; i < COUNT; i++) indices[i] = i;
    return lob_mesh_create(context, &(LobMeshDef){COUNT, 1, vertices, .face_starts = starts, .indices = indices},
                           error);
}

/// A capsule along Y, or NULL if it is too thin to have faces. The picture retains it, and lists it by its size too,
/// so that a crowd of characters shares one mesh.
static const LobMesh *shared_capsule(lua_State *L, double radius, double length, ShapePlace place) {
    int slices = place.is_fine ? FINE_SLICES : CAPSULE_SLICES;
    const double size[] = {radius, length, place.is_flat, slices};
    push_retained_for_picture(L);
    lua_pushlstring(L, (const char *)size, sizeof size);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) == LUA_TNIL) {
        lua_pop(L, 1);
        LobMesh **made = push_empty_mesh(L);
        *made = place.is_flat ? stadium_mesh(bind_context(L), radius, length, NULL)
                              : lob_mesh_capsule(bind_context(L), radius, length + 2 * radius, slices, NULL);
        retain_for_picture(L, -1);
    }
    const LobMesh *mesh = *(LobMesh **)lua_touserdata(L, -1);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return mesh;
}

static PlacedMesh capsule_mesh(lua_State *L, LobCapsule capsule, ShapePlace place) {
    LobVec3 axis = lob_vec3_sub(capsule.b, capsule.a);
    if (place.is_flat) axis.z = 0;
    const LobMesh *mesh = shared_capsule(L, capsule.radius, lob_vec3_length(axis), place);
    if (!mesh) return (PlacedMesh){0};
    LobQuat turn = place.is_flat ? lob_quat_axis_angle(lob_vec3(0, 0, 1), real_atan2(-axis.x, axis.y))
                                 : lob_quat_between(lob_vec3(0, 1, 0), axis);
    return placed_mesh(mesh,
                       placed_matrix(place, (LobPose){lob_vec3_lerp(capsule.a, capsule.b, 0.5), turn, {1, 1, 1}}));
}

/// Stands for a capsule that is too thin to have faces.
static void add_axis(lua_State *L, LobCapsule capsule, ShapePlace place, const Style *style) {
    add_path(L, COMMAND_PATH, style, (LobVec3[]){placed_point(place, capsule.a), placed_point(place, capsule.b)}, 2);
}

/// A plane is drawn as a grid, at reduced alpha so that its many lines do not dominate the picture.
static void add_plane(lua_State *L, LobPlane plane, ShapePlace place, Style style) {
    style.color = argb_with_alpha(style.color, argb_alpha(style.color) * 2 / 5);
    add_grid(L, placed_point(place, plane.point), lob_quat_rotate(place.rotation, plane.normal), PLANE_SIZE, 1, &style);
}

/// The part of Z = 0 that is behind the plane.
static PlacedMesh half_plane_mesh(lua_State *L, LobPlane plane, ShapePlace place) {
    LobVec3 normal = plane.normal, point = lob_vec3(plane.point.x, plane.point.y, 0);
    double slope = real_hypot(normal.x, normal.y), depth = HALF_PLANE_SIZE / 2 - plane.point.z * normal.z / slope;
    LobPose pose = {lob_vec3_add_scaled(point, lob_vec3(normal.x, normal.y, 0), -depth / slope),
                    lob_quat_axis_angle(lob_vec3(0, 0, 1), real_atan2(-normal.x, normal.y)),
                    {HALF_PLANE_SIZE, HALF_PLANE_SIZE, 0}};
    return unit_mesh(L, &UNIT_SQUARE, placed_matrix(place, pose));
}

/// Only the first of a polygon's two faces is filled, so that a translucent fill blends once.
static PlacedMesh surface_mesh(lua_State *L, const LobShape *shape, ShapePlace place) {
    bool is_polygon = shape->kind == LOB_SHAPE_HULL && hull_is_polygon(shape->hull);
    push_mesh(L, lob_mesh_shape_mesh(hull_as_mesh(shape)->mesh));
    retain_for_picture(L, -1);
    PlacedMesh placed = pop_mesh(L, lob_mat4_compose((LobPose){place.offset, place.rotation, {1, 1, 1}}));
    if (is_polygon) placed.triangle_count /= 2;
    return placed;
}

PlacedMesh shape_as_mesh(lua_State *L, const LobShape *shape, ShapePlace place) {
    switch (shape->kind) {
    case LOB_SHAPE_PLANE: return place.is_flat ? half_plane_mesh(L, shape->plane, place) : (PlacedMesh){0};
    case LOB_SHAPE_SPHERE: return sphere_mesh(L, shape->sphere, place);
    case LOB_SHAPE_BOX: return box_mesh(L, shape->box, place);
    case LOB_SHAPE_CAPSULE: return capsule_mesh(L, shape->capsule, place);
    case LOB_SHAPE_MESH:
    case LOB_SHAPE_HULL: break;
    }
    return surface_mesh(L, shape, place);
}

void add_shape(lua_State *L, const LobShape *shape, ShapePlace place, const Style *style) {
    place.is_fine = style->has_crease;
    if (shape->kind == LOB_SHAPE_SPHERE) {
        add_ball(L, shape->sphere, place, style);
        return;
    }
    PlacedMesh placed = shape_as_mesh(L, shape, place);
    if (placed.mesh) add_mesh(L, &placed, style);
    else if (shape->kind == LOB_SHAPE_PLANE) add_plane(L, shape->plane, place, *style);
    else add_axis(L, shape->capsule, place, style);
}

static void add_frustum(lua_State *L, const LobFrustum *frustum, const Style *style) {
    // One path through the corners that covers all twelve edges, three of them twice.
    static const int WALK[] = {0, 1, 2, 3, 0, 4, 5, 1, 5, 6, 2, 6, 7, 3, 7, 4};
    LobVec3 points[sizeof WALK / sizeof *WALK];
    size_t count = sizeof points / sizeof *points;
    for (size_t i = 0; i < count; i++) points[i] = frustum->corners[WALK[i]];
    add_path(L, COMMAND_PATH, style, points, count);
}

/// Has each edge once, since dashes that went along one twice would fill each other's gaps.
static void add_dashed_frustum(lua_State *L, const LobFrustum *frustum, const Style *style) {
    const LobVec3 *near = frustum->corners, *far = near + 4;
    for (int i = 0; i < 4; i++)
        add_path(L, COMMAND_PATH, style, (LobVec3[]){near[(i + 1) % 4], near[i], far[i], far[(i + 1) % 4]}, 4);
}

int gfx_shape(lua_State *L) {
    if (draw_world_object(L)) return 0;
    const LobFrustum *frustum = bind_test(L, 1, &frustum_type);
    const LobShape *shape = frustum ? NULL : check_shape(L, 1);
    Style style = check_style(L, 2);
    if (frustum && is_dashed(style.dash)) add_dashed_frustum(L, frustum, &style);
    else if (frustum) add_frustum(L, frustum, &style);
    else add_shape(L, shape, (ShapePlace){.rotation = lob_quat_identity()}, &style);
    return 0;
}

void create_unit_meshes(lua_State *L) {
    const LobContext *context = bind_context(L);
    LobError error;
    for (int i = 0; i < 4; i++) push_empty_mesh(L);
    keep_unit_mesh(L, &UNIT_BOX, lob_mesh_box(context, lob_vec3(1, 1, 1), (int[]){1, 1, 1}, &error), &error);
    keep_unit_mesh(L, &UNIT_SPHERE, lob_mesh_sphere(context, lob_sphere_mesh_default(), &error), &error);
    keep_unit_mesh(L, &UNIT_SQUARE, lob_mesh_plane(context, lob_vec2(1, 1), (int[]){1, 1}, lob_vec3(0, 0, 1), &error),
                   &error);
    keep_unit_mesh(L, &UNIT_DISC, stadium_mesh(context, 0.5, 0, &error), &error);
}
