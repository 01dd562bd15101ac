/// What the queries between steps share: the search of a world's bodies, and the order of their results.
#ifndef PHYSICS_WORLD_BODY_TREE_H
#define PHYSICS_WORLD_BODY_TREE_H

#include "physics/state/body_geometry.h"

/// Reports the index of every body that the cast may hit.
void query_bodies(LobWorld *world, const BoxCast *cast, SlotCallback *callback, void *data);

/// Colliders come before bodies, and each kind oldest first.
static inline uint64_t rank_of(LobOther other) {
    const Body *body = find_body(other.body);
    return body ? (UINT64_C(1) << 63U) + body->slot.serial : find_collider(other.collider)->slot.serial;
}

#endif
