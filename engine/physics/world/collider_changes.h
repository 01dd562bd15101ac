/// What a change to a collider does to its world: waking what it may disturb, and releasing what it held.
#ifndef PHYSICS_WORLD_COLLIDER_CHANGES_H
#define PHYSICS_WORLD_COLLIDER_CHANGES_H

#include "physics/colliders/collider_tree.h"

static inline void note_collider_changed(LobWorld *world, const Collider *collider) {
    world->colliders_changed |= !collider->def.sensor;
    world->offsets_valid = false;
    world->rearranged = true;
}

/// For a change of its bounds, or its arrival or removal.
static inline void note_collider_moved(LobWorld *world, const Collider *collider) {
    note_collider_changed(world, collider);
    world->collider_trees[tree_index_of(collider)].slots_valid = false;
}

/// Releases its shapes and its tile map.
void collider_release(const Collider *collider);

#endif
