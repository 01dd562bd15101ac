#include "physics/state/world_state.h"

#include <string.h>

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

ConvexPiece piece_of_body(const Body *body, LobVec3 position, LobShape *storage) {
    BodyShape shape = body_shape(body);
    *storage = body_shape_to_shape(shape);
    return (ConvexPiece){storage, NULL, tolerance_for(largest_component(position) + largest_component(shape.half))};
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
