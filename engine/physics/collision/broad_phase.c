#include "physics/collision/broad_phase.h"

#include "base/context.h"

bool broad_phase_init(BroadPhase *broad_phase, const LobContext *context, size_t count, double cell_size) {
    broad_phase->context = context;
    broad_phase->count = count;
    broad_phase->bucket_count = buckets_for(count);
    broad_phase->boxes = memory_allocate(context, 2 * count, sizeof(CellBox));
    broad_phase->starts = memory_allocate(context, (size_t)broad_phase->bucket_count + 1, sizeof(uint32_t));
    if (!broad_phase->boxes || !broad_phase->starts) return false;
    broad_phase->packed = broad_phase->boxes + count;
    spatial_hash_init(&broad_phase->hash, cell_size);
    return true;
}

void broad_phase_free(BroadPhase *broad_phase) {
    memory_free(broad_phase->context, broad_phase->boxes, 2 * broad_phase->count, sizeof(CellBox));
    memory_free(broad_phase->context, broad_phase->starts, (size_t)broad_phase->bucket_count + 1, sizeof(uint32_t));
}

void broad_phase_set_bounds(const BroadPhase *broad_phase, uint32_t item, const LobBounds *bounds) {
    CellBox *box = &broad_phase->boxes[item];
    box->item = bounds ? item : NULL_INDEX;
    if (!bounds) return;
    box_from_bounds(box, *bounds);
    assign_cell(&broad_phase->hash, box);
}

void broad_phase_build(BroadPhase *broad_phase) {
    uint32_t *starts = broad_phase->starts, buckets = broad_phase->bucket_count;
    for (const CellBox *box = broad_phase->boxes; box < broad_phase->boxes + broad_phase->count; box++) {
        if (box->item == NULL_INDEX) continue;
        spatial_hash_include(&broad_phase->hash, box);
        starts[bucket_of(box->cell, buckets)]++;
    }
    for (uint32_t bucket = 0, sum = 0; bucket <= buckets; bucket++) starts[bucket] = sum += starts[bucket];
    for (size_t i = broad_phase->count; i-- > 0;) {
        const CellBox *box = &broad_phase->boxes[i];
        if (box->item != NULL_INDEX) broad_phase->packed[--starts[bucket_of(box->cell, buckets)]] = *box;
    }
}

typedef struct PairQuery {
    const BroadPhase *broad_phase;
    const CellBox *box;
    bool stopped;
    BroadPhaseCallback *callback;
    void *data;
    int count;
    uint32_t items[MAX_OVERLAP_BATCH];
} PairQuery;

/// Tests the `length` cells from `key` on, which are all in one bucket run. In the box's own cell, only later items
/// count.
static void query_row(PairQuery *query, uint32_t key, uint32_t length) {
    const BroadPhase *broad_phase = query->broad_phase;
    const uint32_t *starts = broad_phase->starts + bucket_of(key, broad_phase->bucket_count);
    const CellBox own = *query->box;
    int count = query->count;
    const CellBox *box = key == own.cell ? query->box + 1 : broad_phase->packed + starts[0];
    for (const CellBox *end = broad_phase->packed + starts[length]; box < end && !query->stopped; box++) {
        query->items[count] = box->item;
        count += (box->cell - key < length) & boxes_overlap(&own, box);
        if (count < MAX_OVERLAP_BATCH) continue;
        query->stopped = !query->callback(query->data, query->items, count);
        count = 0;
    }
    query->count = count;
}

/// Tests the range row by row, starting from the cell at `x`, `y`, `z`.
static void query_range(PairQuery *query, const CellRange *range, int64_t x, int64_t y, int64_t z) {
    for (; z <= range->high[2]; z++, y = range->low[1])
        for (; y <= range->high[1]; y++, x = range->low[0])
            while (x <= range->high[0]) {
                uint32_t key = cell_key(range->level, x, y, z), length = (uint32_t)(range->high[0] - x + 1);
                if (length > BUCKET_RUN - key % BUCKET_RUN) length = BUCKET_RUN - key % BUCKET_RUN;
                query_row(query, key, length);
                x += length;
            }
}

/// Each box looks in the rest of its own cell, the later cells of its level, and the coarser levels.
void broad_phase_query(const BroadPhase *broad_phase, uint32_t place, BroadPhaseCallback *callback, void *data) {
    const SpatialHash *hash = &broad_phase->hash;
    const CellBox *box = &broad_phase->packed[place];
    PairQuery query;
    query.broad_phase = broad_phase, query.box = box, query.stopped = false, query.callback = callback,
    query.data = data, query.count = 0;
    int level = box_level(box);
    CellRange range;
    find_cell_range(hash, box, level, &range);
    query_range(&query, &range, cell_along(hash, level, box->min[0]), cell_along(hash, level, box->min[1]),
                cell_along(hash, level, box->min[2]));
    for (uint64_t coarser = hash->levels_used & ~UINT64_C(1) << level; coarser != 0; coarser &= coarser - 1) {
        find_cell_range(hash, box, __builtin_ctzll(coarser), &range);
        query_range(&query, &range, range.low[0], range.low[1], range.low[2]);
    }
    if (!query.stopped) callback(data, query.items, query.count);
}
