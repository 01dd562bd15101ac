/// A list of slots to search by place. It is searched in full until that has cost enough to pay for a tree.
#ifndef PHYSICS_COLLISION_LAZY_TREE_H
#define PHYSICS_COLLISION_LAZY_TREE_H

#include "geometry/bvh.h"

/// A box of half size `half` whose centre goes from `origin` by `travel` times 0 to `limit`. Whoever is told of a find
/// may lower `limit`.
typedef struct BoxCast {
    LobVec3 origin, travel, half;
    double limit;
} BoxCast;

typedef struct LazyTree {
    uint32_t *slots;
    size_t count, capacity;
    Bvh bvh; ///< Over the first slots.
    int linear_queries;
    bool slots_valid; ///< `slots` is up to date.
} LazyTree;

typedef LobBounds SlotBoundsCallback(const void *data, uint32_t slot);
typedef void SlotCallback(void *data, uint32_t slot);

void lazy_tree_free(const LobContext *context, LazyTree *tree);
/// For when bounds or the list change.
void lazy_tree_drop_bvh(const LobContext *context, LazyTree *tree);
/// Builds a tree if there are enough slots and there is memory for it. Slots with infinite bounds stay outside it.
void lazy_tree_build_bvh(const LobContext *context, LazyTree *tree, SlotBoundsCallback *bounds, const void *data);
/// Counts a search, and tells when to build the tree.
bool lazy_tree_count_query(LazyTree *tree);
/// Tells of every slot that the probe may meet, and of others. It changes nothing, so threads may share a catalog.
void lazy_tree_query(const LazyTree *tree, const BoxCast *cast, SlotCallback *callback, void *data);

#endif
