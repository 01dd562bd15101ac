/// A list of slots to search by place. It is searched in full until that has cost enough to pay for a tree.
#ifndef PHYSICS_COLLISION_LAZY_TREE_H
#define PHYSICS_COLLISION_LAZY_TREE_H

#include "geometry/bvh.h"

/// A box of half size `half` whose centre goes from `origin` by `travel` times 0 to `limit`. Whoever is told of a find
/// may lower `limit`.
typedef struct Probe {
    LobVec3 origin, travel, half;
    double limit;
} Probe;

typedef struct Catalog {
    uint32_t *slots;
    size_t count, capacity;
    Bvh tree; ///< Over the first slots.
    int full_searches;
    bool listed; ///< `slots` is up to date.
} Catalog;

typedef LobBounds BoundsOfSlot(const void *data, uint32_t slot);
typedef void SlotFound(void *data, uint32_t slot);

void catalog_free(const LobContext *context, Catalog *catalog);
/// For when bounds or the list change.
void catalog_drop_tree(const LobContext *context, Catalog *catalog);
/// Builds a tree if there are enough slots and there is memory for it. Slots with infinite bounds stay outside it.
void catalog_build_tree(const LobContext *context, Catalog *catalog, BoundsOfSlot *bounds, const void *data);
/// Counts a search, and tells when to build the tree.
bool catalog_wants_tree(Catalog *catalog);
/// Tells of every slot that the probe may meet, and of others. It changes nothing, so threads may share a catalog.
void catalog_search(const Catalog *catalog, const Probe *probe, SlotFound *found, void *data);

#endif
