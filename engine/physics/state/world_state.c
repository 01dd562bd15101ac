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

Pull attraction_at(const LobWorld *world, LobVec3 position, double step) {
    Pull sum = {{0, 0, 0}};
    double stiffest = step > 0 ? MAX_ORBIT_ANGLE * MAX_ORBIT_ANGLE / (step * step) : INFINITY;
    EACH (const Attractor, attractor, &world->attractors) {
        LobVec3 toward = in_plane(world, lob_vec3_sub(attractor->def.position, position));
        double distance = greater(magnitude(toward), attractor->def.radius);
        double stiffness = clamped(attractor->def.strength / (distance * distance * distance), -stiffest, stiffest);
        sum.acceleration = lob_vec3_add_scaled(sum.acceleration, toward, stiffness);
        sum.stiffness += fabs(stiffness);
    }
    return sum;
}

static Pull attraction_field(const void *world, LobVec3 position) {
    return attraction_at(world, position, 0);
}

void add_attraction(const LobWorld *world, Dynamics *dynamics) {
    if (world->attractors.count > 0) dynamics->field = attraction_field, dynamics->source = world;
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
