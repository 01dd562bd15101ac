#include "physics/state/character.h"

/// Cosine. A surface that leans up by less than this gives no grip.
#define MIN_GRIP_COSINE 0.1
/// Ratio. The grip on a slope, to the least that would hold there.
#define GRIP_MARGIN 1.05

double half_height(const Character *character, const LobBodyDef *def) {
    if (def->size.x == 0) return greater(character->def.height / 2, def->radius);
    return lob_vec3_dot(lob_vec3_abs(capsule_axis(character)), def->size) / 2;
}

LobShape character_capsule(const Character *character, const LobBodyDef *def) {
    LobVec3 top = lob_vec3_scale(capsule_axis(character), half_height(character, def) - def->radius);
    return (LobShape){LOB_SHAPE_CAPSULE, .capsule = {lob_vec3_negate(top), top, def->radius}};
}

void stand_upright(const LobWorld *world, Character *character, Body *body) {
    LobVec3 up = body->def.material.gravity_scale < 0 ? lob_vec3_negate(world->up) : world->up;
    if (lob_vec3_dot(up, character->up) <= 0 && character->grounded) leave_ground(character, body);
    character->up = up;
    for (size_t i = 0; i < 2 * body->geometry.shape_count; i++)
        body->geometry.shapes[i] = character_capsule(character, &body->def);
}

void leave_ground(Character *character, Body *body) {
    character->grounded = false;
    character->state.ground_normal = lob_vec3(0, 0, 0);
    body->ground = (LobOther){0};
}

double character_friction(const LobWorld *world, const Body *body, LobVec3 normal, double scale) {
    const Character *character = character_of(world, body);
    double cosine = upward(character, normal);
    if (!character->grounded || cosine < MIN_GRIP_COSINE) return 0;
    return body->def.material.friction * scale + GRIP_MARGIN * magnitude(level(character, normal)) / cosine;
}
