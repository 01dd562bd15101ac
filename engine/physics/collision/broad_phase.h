/// The overlapping pairs among boxes that are all known at once. They are packed by cell, so that a row of cells is one
/// stretch of memory.
#ifndef PHYSICS_COLLISION_BROAD_PHASE_H
#define PHYSICS_COLLISION_BROAD_PHASE_H

#include "physics/collision/spatial_hash.h"

typedef struct Overlaps {
    const LobContext *context;
    Cells cells;
    size_t count;
    Box *boxes, *packed; ///< The first is by item.
    uint32_t *starts;    ///< Of each bucket, in `packed`.
    uint32_t bucket_count;
} Overlaps;

enum { OVERLAP_BATCH = 64 };

/// `count` is at most OVERLAP_BATCH.
typedef void OverlapsFound(void *data, uint32_t *items, int count);

/// For items 0 up to `count`, most of them about `unit` wide. Free it even if this fails.
bool overlaps_start(Overlaps *overlaps, const LobContext *context, size_t count, double unit);
void overlaps_free(Overlaps *overlaps);
/// Gives an item its box, or none if `bounds` is NULL. Threads may do this at once, and all must be done before
/// packing.
void overlaps_describe(const Overlaps *overlaps, uint32_t item, const LobBounds *bounds);
void overlaps_pack(Overlaps *overlaps);
/// Tells of some items whose boxes overlap this one's. Of two that overlap, exactly one is told of the other.
void overlaps_search(const Overlaps *overlaps, uint32_t item, OverlapsFound *found, void *data);

#endif
