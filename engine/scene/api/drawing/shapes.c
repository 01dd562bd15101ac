/// `lob.gfx.shape`: draws shapes and frusta as meshes and lines.
#include "bind/shapes/shapes.h"
#include "scene/api/drawing/drawing.h"

#include <lob/mesh_builders.h>

enum { CAPSULE_SLICES = 12, PLANE_SIZE = 20 };

/// The addresses of these are the registry keys of the unit meshes.
static const char UNIT_BOX, UNIT_SPHERE;

static void add_unit_mesh(lua_State *L, const char *key, LobPose pose, const Style *style) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, key);
    LobMatrix at = lob_mat4_compose(pose);
    add_mesh(L, check_mesh(L, lua_gettop(L)), &at, style);
    lua_pop(L, 1);
}

void add_sphere(lua_State *L, LobSphere sphere, LobQuat rotation, const Style *style) {
    double size = 2 * sphere.radius;
    add_unit_mesh(L, &UNIT_SPHERE, (LobPose){sphere.center, rotation, {size, size, size}}, style);
}

/// Draws the mesh on top of the stack, and pops it.
static void add_top_mesh(lua_State *L, LobVec3 position, LobQuat rotation, const Style *style) {
    LobMatrix at = lob_mat4_compose((LobPose){position, rotation, {1, 1, 1}});
    retain_for_picture(L, lua_gettop(L));
    add_mesh(L, check_mesh(L, lua_gettop(L)), &at, style);
    lua_pop(L, 1);
}

static void add_capsule(lua_State *L, LobCapsule capsule, LobVec3 offset, const Style *style) {
    LobVec3 axis = lob_vec3_sub(capsule.b, capsule.a), start = lob_vec3_add(capsule.a, offset);
    LobMesh **mesh = push_empty_mesh(L);
    *mesh = lob_mesh_capsule(bind_context(L), capsule.radius, lob_vec3_length(axis) + 2 * capsule.radius,
                             CAPSULE_SLICES, NULL);
    if (*mesh) {
        add_top_mesh(L, lob_vec3_add_scaled(start, axis, 0.5), lob_quat_between(lob_vec3(0, 1, 0), axis), style);
        return;
    }
    // The capsule is too thin to have faces, so draw its axis.
    lua_pop(L, 1);
    add_path(L, COMMAND_PATH, style, (LobVec3[]){start, lob_vec3_add(start, axis)}, 2);
}

/// A plane is drawn as a grid, at reduced alpha so that its many lines do not dominate the picture.
static void add_plane(lua_State *L, LobPlane plane, LobVec3 offset, Style style) {
    style.color = argb_with_alpha(style.color, argb_alpha(style.color) * 2 / 5);
    add_grid(L, lob_vec3_add(plane.point, offset), plane.normal, PLANE_SIZE, 1, &style);
}

void add_shape(lua_State *L, const LobShape *shape, LobVec3 offset, const Style *style) {
    switch (shape->kind) {
    case LOB_SHAPE_PLANE: add_plane(L, shape->plane, offset, *style); break;
    case LOB_SHAPE_SPHERE:
        add_sphere(L, (LobSphere){lob_vec3_add(shape->sphere.center, offset), shape->sphere.radius},
                   lob_quat_identity(), style);
        break;
    case LOB_SHAPE_BOX:
        add_unit_mesh(L, &UNIT_BOX,
                      (LobPose){lob_vec3_add(shape->box.center, offset), shape->box.rotation, shape->box.size}, style);
        break;
    case LOB_SHAPE_CAPSULE: add_capsule(L, shape->capsule, offset, style); break;
    case LOB_SHAPE_MESH:
    case LOB_SHAPE_HULL:
        push_mesh(L, shape->kind == LOB_SHAPE_HULL ? lob_hull_mesh(shape->hull) : lob_mesh_shape_mesh(shape->mesh));
        add_top_mesh(L, offset, lob_quat_identity(), style);
    }
}

static void add_frustum(lua_State *L, const LobFrustum *frustum, const Style *style) {
    // One path through the corners that covers all twelve edges, three of them twice.
    static const int WALK[] = {0, 1, 2, 3, 0, 4, 5, 1, 5, 6, 2, 6, 7, 3, 7, 4};
    LobVec3 points[sizeof WALK / sizeof *WALK];
    size_t count = sizeof points / sizeof *points;
    for (size_t i = 0; i < count; i++) points[i] = frustum->corners[WALK[i]];
    add_path(L, COMMAND_PATH, style, points, count);
}

int gfx_shape(lua_State *L) {
    const LobFrustum *frustum = bind_test(L, 1, &frustum_type);
    const LobShape *shape = frustum ? NULL : check_shape(L, 1);
    Style style = check_style(L, 2);
    if (frustum) add_frustum(L, frustum, &style);
    else add_shape(L, shape, lob_vec3(0, 0, 0), &style);
    return 0;
}

void create_unit_meshes(lua_State *L) {
    LobError error;
    LobMesh **box = push_empty_mesh(L);
    *box = lob_mesh_box(bind_context(L), lob_vec3(1, 1, 1), (int[]){1, 1, 1}, &error);
    bind_ensure(L, *box, &error);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &UNIT_BOX);
    LobMesh **sphere = push_empty_mesh(L);
    *sphere = lob_mesh_sphere(bind_context(L), lob_sphere_mesh_default(), &error);
    bind_ensure(L, *sphere, &error);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &UNIT_SPHERE);
}
