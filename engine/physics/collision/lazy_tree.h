/// A list of slots for spatial queries. It is scanned linearly until enough queries have been made to pay for a BVH.
#ifndef PHYSICS_COLLISION_LAZY_TREE_H
#define PHYSICS_COLLISION_LAZY_TREE_H

#include "geometry/bvh.h"

/// A swept box of half extents `half`, centred at origin + t * travel for t from 0 to `limit`. A query's callback may
/// lower `limit` to prune the rest of the query.
typedef struct BoxCast {
    LobVec3 origin, travel, half;
    double limit;
} BoxCast;

typedef struct LazyTree {
    uint32_t *slots;
    size_t count, capacity;
    Bvh bvh; ///< Covers the first `bvh.item_count` slots. The rest are scanned.
    int linear_queries;
    bool slots_valid; ///< False if the owner must refill `slots`.
} LazyTree;

typedef LobBounds SlotBoundsCallback(const void *data, uint32_t slot);
typedef void SlotCallback(void *data, uint32_t slot);

void lazy_tree_free(const LobContext *context, LazyTree *tree);
/// Call this whenever the slots or their bounds change.
void lazy_tree_drop_bvh(const LobContext *context, LazyTree *tree);
/// Builds the BVH if there are enough slots and enough memory. This reorders the slots. Those with infinite bounds stay
/// outside it.
void lazy_tree_build_bvh(const LobContext *context, LazyTree *tree, SlotBoundsCallback *bounds, const void *data);
/// Counts a query. Returns true when the time has come to build the BVH.
bool lazy_tree_count_query(LazyTree *tree);
/// Reports every slot that the cast may hit, with some false positives. It changes nothing, so threads may share a
/// tree.
void lazy_tree_query(const LazyTree *tree, const BoxCast *cast, SlotCallback *callback, void *data);

#endif
