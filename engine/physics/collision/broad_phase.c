#include "physics/collision/broad_phase.h"

#include "base/context.h"

bool overlaps_start(Overlaps *overlaps, const LobContext *context, size_t count, double unit) {
    overlaps->context = context;
    overlaps->count = count;
    overlaps->bucket_count = buckets_for(count);
    overlaps->boxes = memory_take(context, 2 * count, sizeof(Box));
    overlaps->starts = memory_take(context, (size_t)overlaps->bucket_count + 1, sizeof(uint32_t));
    if (!overlaps->boxes || !overlaps->starts) return false;
    overlaps->packed = overlaps->boxes + count;
    cells_start(&overlaps->cells, unit);
    return true;
}

void overlaps_free(Overlaps *overlaps) {
    memory_give(overlaps->context, overlaps->boxes, 2 * overlaps->count, sizeof(Box));
    memory_give(overlaps->context, overlaps->starts, (size_t)overlaps->bucket_count + 1, sizeof(uint32_t));
}

void overlaps_describe(const Overlaps *overlaps, uint32_t item, const LobBounds *bounds) {
    Box *box = &overlaps->boxes[item];
    box->item = bounds ? item : NONE;
    if (!bounds) return;
    box_around(box, *bounds);
    find_cell(&overlaps->cells, box);
}

void overlaps_pack(Overlaps *overlaps) {
    uint32_t *starts = overlaps->starts, buckets = overlaps->bucket_count;
    for (const Box *box = overlaps->boxes; box < overlaps->boxes + overlaps->count; box++) {
        if (box->item == NONE) continue;
        note_box(&overlaps->cells, box);
        starts[bucket_of(box->cell, buckets)]++;
    }
    for (uint32_t bucket = 0, sum = 0; bucket <= buckets; bucket++) starts[bucket] = sum += starts[bucket];
    for (size_t i = overlaps->count; i-- > 0;) {
        const Box *box = &overlaps->boxes[i];
        if (box->item != NONE) overlaps->packed[--starts[bucket_of(box->cell, buckets)]] = *box;
    }
}

typedef struct Hunt {
    const Overlaps *overlaps;
    Box box;
    OverlapsFound *found;
    void *data;
    int count;
    uint32_t items[OVERLAP_BATCH];
} Hunt;

/// The `length` cells from `key` on, all of one run. In the box's own cell, only later items count.
static void search_stretch(Hunt *hunt, uint32_t key, uint32_t length) {
    const Overlaps *overlaps = hunt->overlaps;
    const uint32_t *starts = overlaps->starts + bucket_of(key, overlaps->bucket_count);
    const Box own = hunt->box;
    int count = hunt->count;
    for (const Box *box = overlaps->packed + starts[0], *end = overlaps->packed + starts[length]; box < end; box++) {
        hunt->items[count] = box->item;
        count +=
            (box->cell - key < length) & ((box->cell != own.cell) | (box->item > own.item)) & boxes_overlap(&own, box);
        if (count < OVERLAP_BATCH) continue;
        hunt->found(hunt->data, hunt->items, count);
        count = 0;
    }
    hunt->count = count;
}

/// Row by row, from the cell at `x`, `y`, `z` on.
static void search_block(Hunt *hunt, const Block *block, int64_t x, int64_t y, int64_t z) {
    for (; z <= block->high[2]; z++, y = block->low[1])
        for (; y <= block->high[1]; y++, x = block->low[0])
            while (x <= block->high[0]) {
                uint32_t key = cell_key(block->level, x, y, z), length = (uint32_t)(block->high[0] - x + 1);
                if (length > RUN - key % RUN) length = RUN - key % RUN;
                search_stretch(hunt, key, length);
                x += length;
            }
}

/// Each box looks in the rest of its own cell, the later cells of its level, and the coarser levels.
void overlaps_search(const Overlaps *overlaps, uint32_t item, OverlapsFound *found, void *data) {
    const Cells *cells = &overlaps->cells;
    const Box *box = &overlaps->boxes[item];
    if (box->item == NONE) return;
    Hunt hunt;
    hunt.overlaps = overlaps, hunt.box = *box, hunt.found = found, hunt.data = data, hunt.count = 0;
    int level = box_level(box);
    Block block;
    find_block(cells, box, level, &block);
    search_block(&hunt, &block, cell_along(cells, level, box->min[0]), cell_along(cells, level, box->min[1]),
                 cell_along(cells, level, box->min[2]));
    for (uint64_t coarser = cells->levels_used & ~UINT64_C(1) << level; coarser != 0; coarser &= coarser - 1) {
        find_block(cells, box, __builtin_ctzll(coarser), &block);
        search_block(&hunt, &block, block.low[0], block.low[1], block.low[2]);
    }
    found(data, hunt.items, hunt.count);
}
