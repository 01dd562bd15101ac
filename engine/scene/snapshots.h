/// Copies of the heap, spaced so that taking them costs little, and thinned with age to stay within a budget.
#ifndef SCENE_SNAPSHOTS_H
#define SCENE_SNAPSHOTS_H

#include "export/series.h"
#include "scene/heap.h"

enum { SNAPSHOT_BUDGET_MEGABYTES = 512 };

typedef struct Snapshot {
    Tick tick;
    bool pinned; ///< The code changed here, so running on from an earlier snapshot would not give this state.
    size_t capacity;
    void *bytes;
} Snapshot;

/// In order of tick.
typedef struct Snapshots {
    Snapshot *items;
    size_t count, capacity;
    size_t bytes;
    bool too_large;       ///< The heap does not fit the budget, so the scene can rewind only by replay.
    double work_since;    ///< Seconds of ticks since the last one.
    double cost;          ///< Seconds that the last one took.
    double total_seconds; ///< Spent on taking them.
} Snapshots;

/// Reuses the snapshot's buffer if it can. False if memory is short.
bool snapshot_take(Snapshot *snapshot, const Heap *heap, Tick tick);
void snapshot_free(Snapshot *snapshot);

/// After a tick that took `seconds`: takes a snapshot if one is due.
void snapshots_offer(Snapshots *snapshots, const Heap *heap, Tick tick, double seconds);
/// Replaces everything from `tick` on.
void snapshots_pin(Snapshots *snapshots, const Heap *heap, Tick tick);
/// The latest at or before `tick`, or NULL.
const Snapshot *snapshots_before(const Snapshots *snapshots, Tick tick);
/// Forgets every tick after `last`.
void snapshots_truncate(Snapshots *snapshots, Tick last);
void snapshots_free(Snapshots *snapshots);

#endif
