/// What a change to a collider does to its world: waking what it may disturb, and releasing what it held.
#ifndef PHYSICS_WORLD_COLLIDER_CHANGES_H
#define PHYSICS_WORLD_COLLIDER_CHANGES_H

#include "physics/colliders/collider_tree.h"

/// For a change to the part of the collider that is in `region`.
static inline void note_change_within(LobWorld *world, const Collider *collider, LobBounds region) {
    world->rearranged = true;
    world->sensors_changed |= collider->tree_index == TREE_SENSOR;
    if (collider->def.sensor) return;
    world->colliders_changed = true;
    add_disturbance(&world->disturbances, region);
}

/// Call before a change, and again once the collider has been placed.
static inline void note_collider_changed(LobWorld *world, const Collider *collider) {
    note_change_within(world, collider, collider_swept_bounds(collider, 0));
}

/// Makes a collider that counts as moving even while it is still, if `repositioned`.
LobCollider create_collider(LobWorld *world, const LobColliderDef *def, bool repositioned, LobError *error);
/// Releases its shapes and its tile map.
void collider_release(const Collider *collider);

#endif
