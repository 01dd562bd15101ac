#include "physics/state/world_state.h"

#include "shapes/flatten.h"

#include <string.h>

LobQuat valid_rotation(const LobWorld *world, LobQuat rotation) {
    if (world->def.flat) rotation.x = rotation.y = 0;
    return fabs(lob_quat_dot(rotation, rotation) - 1) < RELATIVE_EPSILON ? rotation : lob_quat_normalized(rotation);
}

bool collision_shape(const LobWorld *world, const LobShape *shape, LobShape *stand_in, LobError *error) {
    LobShape made;
    if (!world->def.flat) made = lob_shape_retain(*shape);
    else if (!shape_flatten(world->context, shape, &made, error)) return false;
    *stand_in = made;
    return true;
}

bool same_shape(const LobShape *a, const LobShape *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == LOB_SHAPE_HULL) return a->hull == b->hull;
    return a->kind == LOB_SHAPE_MESH ? a->mesh == b->mesh : lob_shape_equal(a, b);
}

bool shape_covers(const LobShape *shape, LobVec3 point) {
    LobBounds bounds = lob_shape_bounds(shape);
    point.z = bounds.max.z + 1 + fabs(bounds.max.z);
    return lob_shape_raycast(shape, (LobRay){point, {0, 0, -1}, INFINITY}, &(LobRayHit){0});
}

Inertia inertia_of(const LobWorld *world, const LobBodyDef *def, const BodyGeometry *geometry) {
    LobVec3 moments = def->inertia.z > 0 ? def->inertia : lob_vec3_scale(geometry->unit_moments, def->mass);
    return (Inertia){geometry->axes, world->def.flat ? lob_vec3(moments.z, moments.z, moments.z) : moments};
}

bool same_material(const LobMaterial *a, const LobMaterial *b) {
    return a->gravity_scale == b->gravity_scale && a->drag == b->drag && a->quadratic_drag == b->quadratic_drag &&
           a->brake == b->brake && a->bounce == b->bounce && a->friction == b->friction &&
           a->rest_speed == b->rest_speed;
}

LobMaterial default_material(void) {
    return (LobMaterial){.gravity_scale = 1, .rest_speed = DEFAULT_REST_SPEED};
}

Dynamics world_dynamics(const LobWorld *world, const LobMaterial *material, LobVec3 acceleration) {
    return (Dynamics){.acceleration = lob_vec3_add_scaled(acceleration, world->def.gravity, material->gravity_scale),
                      .wind = world->def.wind,
                      .up = world->up,
                      .drag = material->drag,
                      .quadratic_drag = material->quadratic_drag,
                      .brake = material->brake};
}

LobVec3 up_direction(const LobWorld *world, const LobMaterial *material, const LobVec3 *acceleration) {
    double scale = material->gravity_scale;
    if (scale != 0 && !lob_vec3_is_zero(world->up)) return scale > 0 ? world->up : lob_vec3_negate(world->up);
    return lob_vec3_normalized(lob_vec3_negate(*acceleration));
}

uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        hash = (hash ^ bits) * 0x9e3779b97f4a7c15U + 1;
        hash ^= hash >> 32;
    }
    return hash;
}
