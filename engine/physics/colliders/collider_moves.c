#include "physics/colliders/collider_moves.h"

#include "physics/colliders/collider_tree.h"
#include "physics/state/validation.h"

void start_collider_moves(LobWorld *world, double seconds) {
    if (seconds < MIN_STEP) return;
    EACH_LISTED (collider, world, world->first_animated, among_animated) {
        ColliderMove *move = &collider->move;
        LobColliderDef *def = &collider->def;
        if (move->stage != MOVE_ASKED) continue;
        move->stage = MOVE_UNDER_WAY;
        move->time_left = seconds;
        LobVec3 travel = in_plane(world, lob_vec3_sub(move->target.origin, def->position));
        def->velocity = clamp_vector(lob_vec3_scale(travel, 1 / seconds));
        if (move->turns)
            def->spin = clamp_vector(lob_vec3_scale(turn_between(def->rotation, move->target.rotation), 1 / seconds));
        place_collider(world, collider);
    }
}

static void advance_pose(LobWorld *world, Collider *collider, double duration) {
    LobColliderDef *def = &collider->def;
    def->position = clamp_flight((LobFlight){lob_vec3_add_scaled(def->position, def->velocity, duration)}).position;
    def->rotation = turned(def->rotation, lob_vec3_scale(def->spin, duration));
    if (!def->parent.id.world || def->sensor) return;
    double error = lob_vec3_distance(collider_frame(world, collider).origin, offset_at(collider, duration));
    world->max_parent_error = greater(world->max_parent_error, error);
}

static void advance_move(Collider *collider, double duration) {
    ColliderMove *move = &collider->move;
    if (move->stage != MOVE_UNDER_WAY || (move->time_left -= duration) >= duration * ARRIVAL_TOLERANCE) return;
    move->stage = MOVE_NONE;
    collider->def.position = move->target.origin;
    collider->def.velocity = lob_vec3(0, 0, 0);
    if (move->turns) collider->def.rotation = move->target.rotation, collider->def.spin = lob_vec3(0, 0, 0);
}

void advance_colliders(LobWorld *world, double duration) {
    world->max_parent_error = 0;
    EACH_LISTED (collider, world, world->first_animated, among_animated) {
        advance_pose(world, collider, duration);
        advance_move(collider, duration);
        place_collider(world, collider);
    }
}
