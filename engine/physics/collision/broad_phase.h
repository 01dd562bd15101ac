/// The overlapping pairs among boxes that are all known at once. They are packed by cell, so that a row of cells is one
/// stretch of memory.
#ifndef PHYSICS_COLLISION_BROAD_PHASE_H
#define PHYSICS_COLLISION_BROAD_PHASE_H

#include "physics/collision/spatial_hash.h"

typedef struct BroadPhase {
    const LobContext *context;
    SpatialHash hash;
    size_t count;
    CellBox *boxes, *packed; ///< The first is by item.
    uint32_t *starts;        ///< Of each bucket, in `packed`.
    uint32_t bucket_count;
} BroadPhase;

enum { MAX_OVERLAP_BATCH = 64 };

/// `count` is at most OVERLAP_BATCH.
typedef void BroadPhaseCallback(void *data, uint32_t *items, int count);

/// For items 0 up to `count`, most of them about `unit` wide. Free it even if this fails.
bool broad_phase_init(BroadPhase *broad_phase, const LobContext *context, size_t count, double cell_size);
void broad_phase_free(BroadPhase *broad_phase);
/// Gives an item its box, or none if `bounds` is NULL. Threads may do this at once, and all must be done before
/// packing.
void broad_phase_set_bounds(const BroadPhase *broad_phase, uint32_t item, const LobBounds *bounds);
void broad_phase_build(BroadPhase *broad_phase);
/// Tells of some items whose boxes overlap this one's. Of two that overlap, exactly one is told of the other.
void broad_phase_query(const BroadPhase *broad_phase, uint32_t item, BroadPhaseCallback *callback, void *data);

#endif
