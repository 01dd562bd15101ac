#include "scene/snapshots.h"

#include "base/context.h"
#include "scene/clock.h"

#include <stdlib.h>
#include <string.h>

static const size_t BUDGET = (size_t)SNAPSHOT_BUDGET_MEGABYTES << 20;
/// A snapshot is due after this many seconds of ticks, which is about the most that a rewind has to run on...
static const double SPACING = 0.015;
/// ...unless that would make snapshots cost more than this share of the ticks' time.
static const double MOST_SHARE = 0.06;
/// The budget must hold this many for rewinding by snapshot to be of use.
enum { FEWEST_USEFUL = 2 };

bool snapshot_take(Snapshot *snapshot, const Heap *heap, Tick tick) {
    size_t size = heap_extent(heap);
    if (snapshot->capacity < size || snapshot->capacity > 2 * size) {
        snapshot_free(snapshot);
        snapshot->bytes = malloc(size);
        if (!snapshot->bytes) return false;
        snapshot->capacity = size;
    }
    heap_save(heap, snapshot->bytes);
    snapshot->tick = tick;
    return true;
}

void snapshot_free(Snapshot *snapshot) {
    free(snapshot->bytes);
    *snapshot = (Snapshot){0};
}

/// How many are at or before `tick`.
static size_t count_up_to(const Snapshots *snapshots, Tick tick) {
    size_t low = 0, high = snapshots->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (snapshots->items[middle].tick <= tick) low = middle + 1;
        else high = middle;
    }
    return low;
}

static Snapshot take_out(Snapshots *snapshots, size_t index) {
    Snapshot snapshot = snapshots->items[index];
    memmove(&snapshots->items[index], &snapshots->items[index + 1], (--snapshots->count - index) * sizeof snapshot);
    snapshots->bytes -= snapshot.capacity;
    return snapshot;
}

/// The one whose loss leaves the smallest gap for its distance from `now`. Once pins fill most of the budget, it is the
/// oldest of all: no tick after a pin can be reached without it, so history can only be given up from its start.
static size_t least_needed(const Snapshots *snapshots, Tick now) {
    size_t best = 0, pins = 0;
    double best_loss = INFINITY;
    for (size_t i = 1; i < snapshots->count; i++) {
        const Snapshot *snapshot = &snapshots->items[i];
        pins += snapshot->pinned;
        Tick gap = (i + 1 < snapshots->count ? snapshot[1].tick : snapshot->tick) - snapshot[-1].tick;
        double loss = (double)gap / sqrt(fabs((double)(now - snapshot->tick)) + 1);
        if (snapshot->pinned || loss >= best_loss) continue;
        best = i;
        best_loss = loss;
    }
    return 4 * pins > 3 * snapshots->count ? 0 : best;
}

/// False if the heap has no snapshot at `tick` afterwards.
static bool add(Snapshots *snapshots, const Heap *heap, Tick tick, bool pinned) {
    double start = clock_now();
    snapshots->work_since = 0;
    snapshots->too_large = heap_extent(heap) > BUDGET / FEWEST_USEFUL;
    if (snapshots->too_large) return false;
    Snapshot snapshot = {0}; // the last one dropped lends its buffer, whose pages are already mapped
    while (snapshots->bytes + heap_extent(heap) > BUDGET) {
        snapshot_free(&snapshot);
        snapshot = take_out(snapshots, least_needed(snapshots, tick));
    }
    if (snapshots->bytes + snapshot.capacity > BUDGET) snapshot_free(&snapshot);
    if (!memory_reserve(NULL, &snapshots->items, &snapshots->capacity, snapshots->count + 1, sizeof snapshot) ||
        !snapshot_take(&snapshot, heap, tick)) {
        snapshot_free(&snapshot);
        return false;
    }
    snapshot.pinned = pinned;
    size_t place = count_up_to(snapshots, tick);
    memmove(&snapshots->items[place + 1], &snapshots->items[place], (snapshots->count++ - place) * sizeof snapshot);
    snapshots->items[place] = snapshot;
    snapshots->bytes += snapshot.capacity;
    snapshots->cost = clock_now() - start;
    snapshots->total_seconds += snapshots->cost;
    return true;
}

void snapshots_offer(Snapshots *snapshots, const Heap *heap, Tick tick, double seconds) {
    const Snapshot *before = snapshots_before(snapshots, tick);
    snapshots->work_since = before && before->tick == tick ? 0 : snapshots->work_since + seconds;
    if (snapshots->work_since >= fmax(SPACING, snapshots->cost / MOST_SHARE)) add(snapshots, heap, tick, false);
}

void snapshots_pin(Snapshots *snapshots, const Heap *heap, Tick tick) {
    snapshots_truncate(snapshots, tick - 1);
    // Without this pin, running on from an earlier snapshot would cross the edit unawares.
    if (!add(snapshots, heap, tick, true)) snapshots_truncate(snapshots, -1);
}

const Snapshot *snapshots_before(const Snapshots *snapshots, Tick tick) {
    size_t count = count_up_to(snapshots, tick);
    return count > 0 ? &snapshots->items[count - 1] : NULL;
}

void snapshots_truncate(Snapshots *snapshots, Tick last) {
    while (snapshots->count > 0 && snapshots->items[snapshots->count - 1].tick > last) {
        Snapshot dropped = take_out(snapshots, snapshots->count - 1);
        snapshot_free(&dropped);
    }
}

void snapshots_free(Snapshots *snapshots) {
    snapshots_truncate(snapshots, -1);
    free(snapshots->items);
    *snapshots = (Snapshots){0};
}
