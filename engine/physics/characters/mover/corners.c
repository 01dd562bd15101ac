#include "physics/characters/mover/corners.h"

/// How far the character must go along a level direction to pass what is over its head; infinite if over `corner`.
static double detour_along(Mover *mover, LobVec3 direction) {
    const Character *character = mover->character;
    LobVec3 start = mover->position, aside = lob_vec3_scale(direction, character->def.corner);
    LobVec3 rise = lob_vec3_scale(character->up, mover->body->def.radius + 4 * mover->nudge);
    double out = shift_mover(mover, aside);
    bool passes = out > 0 && shift_mover(mover, rise) == 1;
    double back = passes ? shift_mover(mover, lob_vec3_scale(aside, -out)) : 0;
    mover->position = start;
    return passes ? out * (1 - back) * character->def.corner : INFINITY;
}

bool round_corner(Mover *mover, LobVec3 normal) {
    const Character *character = mover->character;
    LobVec3 across = lob_vec3_normalized(level(character, normal)), best = {0, 0, 0};
    if (lob_vec3_is_zero(across)) across = lob_vec3_normalized(lob_vec3_cross(character->up, lob_vec3(0, 0, 1)));
    if (lob_vec3_is_zero(across)) across = lob_vec3(1, 0, 0);
    LobVec3 along = lob_vec3_cross(across, character->up);
    const LobVec3 directions[] = {across, lob_vec3_negate(across), along, lob_vec3_negate(along)};
    double shortest = INFINITY;
    for (int i = 0; i < (mover->world->def.flat ? 2 : 4); i++) {
        double length = detour_along(mover, directions[i]);
        if (length < shortest) shortest = length, best = lob_vec3_scale(directions[i], length);
    }
    // Where there is no way to go, it has met a slope and not a corner.
    if (magnitude(best) < mover->near.shape.tolerance) return false;
    mover->position = lob_vec3_add(mover->position, best);
    LobVec3 away = lob_vec3_normalized(best);
    if (lob_vec3_dot(mover->walk, away) < 0) mover->walk = project_on_plane(mover->walk, away);
    mover->has_rounded_corner = true;
    return true;
}
