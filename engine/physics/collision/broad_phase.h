/// Finds the overlapping pairs among boxes that are all known at once. The boxes are sorted by cell, so that a row of
/// cells is contiguous in memory.
#ifndef PHYSICS_COLLISION_BROAD_PHASE_H
#define PHYSICS_COLLISION_BROAD_PHASE_H

#include "physics/collision/spatial_hash.h"

typedef struct BroadPhase {
    const LobContext *context;
    SpatialHash hash;
    size_t count;
    CellBox *boxes, *packed; ///< Indexed by item; sorted by bucket.
    uint32_t *starts;        ///< Where each bucket begins in `packed`.
    uint32_t bucket_count;
} BroadPhase;

enum { MAX_OVERLAP_BATCH = 64 };

/// Receives at most MAX_OVERLAP_BATCH items at a time, and returns whether to go on.
typedef bool BroadPhaseCallback(void *data, uint32_t *items, int count);

/// Makes room for `count` items, most of them about `cell_size` wide. Free the broad phase even if this fails.
bool broad_phase_init(BroadPhase *broad_phase, const LobContext *context, size_t count, double cell_size);
void broad_phase_free(BroadPhase *broad_phase);
/// A NULL `bounds` leaves the item out. Threads may set different items at once. Set every item before
/// `broad_phase_build`.
void broad_phase_set_bounds(const BroadPhase *broad_phase, uint32_t item, const LobBounds *bounds);
void broad_phase_build(BroadPhase *broad_phase);
/// The number of items that were not left out.
static inline uint32_t broad_phase_size(const BroadPhase *broad_phase) {
    return broad_phase->starts[broad_phase->bucket_count];
}

/// Reports the items whose boxes overlap `packed[place]`. Each pair is reported once, in the query of one of its items.
void broad_phase_query(const BroadPhase *broad_phase, uint32_t place, BroadPhaseCallback *callback, void *data);

#endif
