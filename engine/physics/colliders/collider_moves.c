#include "physics/colliders/collider_moves.h"

#include "physics/state/validation.h"

void start_collider_moves(LobWorld *world, double seconds) {
    if (!world->has_moves || seconds < MIN_STEP) return;
    EACH (Collider, collider, &world->colliders) {
        ColliderMove *move = &collider->move;
        LobColliderDef *def = &collider->def;
        if (move->stage != MOVE_ASKED) continue;
        move->stage = MOVE_UNDER_WAY;
        move->time_left = seconds;
        LobVec3 travel = in_plane(world, lob_vec3_sub(move->target.origin, def->position));
        def->velocity = clamp_vector(lob_vec3_scale(travel, 1 / seconds));
        if (move->turns)
            def->spin = clamp_vector(lob_vec3_scale(turn_between(def->rotation, move->target.rotation), 1 / seconds));
    }
}

void finish_collider_moves(LobWorld *world, double duration) {
    if (!world->has_moves) return;
    world->has_moves = false;
    EACH (Collider, collider, &world->colliders) {
        ColliderMove *move = &collider->move;
        if (move->stage == MOVE_UNDER_WAY && (move->time_left -= duration) < duration * ARRIVAL_TOLERANCE) {
            move->stage = MOVE_NONE;
            collider->def.position = move->target.origin;
            collider->def.velocity = lob_vec3(0, 0, 0);
            if (move->turns) collider->def.rotation = move->target.rotation, collider->def.spin = lob_vec3(0, 0, 0);
        }
        world->has_moves |= move->stage != MOVE_NONE;
    }
}
