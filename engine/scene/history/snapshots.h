/// Copies of the heap, spaced so that taking them costs little, and thinned with age to stay within a budget.
#ifndef SCENE_HISTORY_SNAPSHOTS_H
#define SCENE_HISTORY_SNAPSHOTS_H

#include "scene/core/heap.h"
#include "scene/core/tick.h"
#include "scene/history/delta.h"

enum { SNAPSHOT_BUDGET_MEGABYTES = 512 };

/// A plain copy, for `heap_restore`.
typedef struct Snapshot {
    size_t size, capacity;
    void *bytes;
} Snapshot;

/// A delta-compressed snapshot of one tick.
typedef struct PackedSnapshot {
    Tick tick;
    bool pinned; ///< The code changed here, so running on from an earlier snapshot would not give this state.
    size_t extent, capacity; ///< In bytes: the heap's size, and the room at `delta`.
    void *delta;
} PackedSnapshot;

/// In order of tick.
typedef struct Snapshots {
    PackedSnapshot *items;
    size_t count, capacity;
    size_t bytes;
    size_t reserved; ///< Bytes of the budget that other runs take.
    Baseline baseline;
    bool too_large;       ///< The heap does not fit the budget, so the scene can rewind only by replay.
    double work_since;    ///< Seconds spent on ticks since the last snapshot.
    double tick_cost;     ///< Seconds that a tick takes, as a running mean.
    double byte_cost;     ///< Seconds that a snapshot takes for each byte of the heap, as a running mean.
    size_t costed_extent; ///< The heap's size when that was last measured.
    double total_seconds; ///< Spent on taking snapshots.
} Snapshots;

/// Reuses the snapshot's buffer if it can. False if memory is short.
bool snapshot_take(Snapshot *snapshot, Heap *heap);
void snapshot_free(Snapshot *snapshot);

/// After a tick that took `seconds`: takes a snapshot if one is due.
void snapshots_offer(Snapshots *snapshots, Heap *heap, Tick tick, double seconds);
/// Takes a pinned snapshot, in place of all those from `tick` on.
void snapshots_pin(Snapshots *snapshots, Heap *heap, Tick tick);
/// The latest snapshot at or before `tick`, or NULL.
const PackedSnapshot *snapshots_before(const Snapshots *snapshots, Tick tick);
/// Whether one from `first` to `last` is pinned.
bool snapshots_have_pin(const Snapshots *snapshots, Tick first, Tick last);
void snapshots_restore(const Snapshots *snapshots, const PackedSnapshot *snapshot, Heap *heap);
/// Restores the latest at or before `tick`, for the run to go on from. False if there is none.
bool snapshots_restore_before(Snapshots *snapshots, Tick tick, Heap *heap);
/// Forgets every tick after `last`.
void snapshots_truncate(Snapshots *snapshots, Tick last);
/// Copies as many as fit in `max_bytes`: the pinned ones from the newest back, and then others evenly. Free `copy` even
/// if memory is short, and the result is false.
bool snapshots_copy(Snapshots *copy, const Snapshots *snapshots, size_t max_bytes);
void snapshots_free(Snapshots *snapshots);

#endif
