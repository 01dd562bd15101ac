#include "physics/collision/hash_grid.h"

#include "base/context.h"

#include <string.h>

bool grid_start(Grid *grid, const LobContext *context, size_t count, double unit) {
    uint32_t buckets = buckets_for(count);
    *grid = (Grid){context, .buckets = memory_take(context, buckets, sizeof *grid->buckets), .bucket_count = buckets};
    if (!grid->buckets) return false;
    memset(grid->buckets, 0xff, buckets * sizeof *grid->buckets);
    cells_start(&grid->cells, unit);
    return memory_reserve(context, &grid->entries, &grid->capacity, count, sizeof *grid->entries);
}

void grid_free(Grid *grid) {
    memory_give(grid->context, grid->entries, grid->capacity, sizeof *grid->entries);
    memory_give(grid->context, grid->buckets, grid->bucket_count, sizeof *grid->buckets);
}

static void file(Grid *grid, uint32_t index, const LobBounds *bounds) {
    GridEntry *entry = &grid->entries[index];
    box_around(&entry->box, *bounds);
    find_cell(&grid->cells, &entry->box);
    note_box(&grid->cells, &entry->box);
    GridLevel *level = &grid->levels[box_level(&entry->box)];
    uint32_t *bucket = &grid->buckets[bucket_of(entry->box.cell, grid->bucket_count)];
    if (level->count++ == 0) level->first = NONE;
    else grid->entries[level->first].previous_in_level = index;
    entry->next_in_bucket = *bucket;
    entry->next_in_level = level->first;
    entry->previous_in_level = NONE;
    *bucket = level->first = index;
}

static void unfile(Grid *grid, uint32_t index) {
    const GridEntry *entry = &grid->entries[index];
    uint32_t *link = &grid->buckets[bucket_of(entry->box.cell, grid->bucket_count)];
    while (*link != index) link = &grid->entries[*link].next_in_bucket;
    *link = entry->next_in_bucket;
    GridLevel *level = &grid->levels[box_level(&entry->box)];
    if (entry->previous_in_level == NONE) level->first = entry->next_in_level;
    else grid->entries[entry->previous_in_level].next_in_level = entry->next_in_level;
    if (entry->next_in_level != NONE) grid->entries[entry->next_in_level].previous_in_level = entry->previous_in_level;
    level->count--;
}

uint32_t grid_add(Grid *grid, LobBounds bounds, uint32_t item) {
    uint32_t index = (uint32_t)grid->count++;
    grid->entries[index].box.item = item;
    file(grid, index, &bounds);
    return index;
}

void grid_move(Grid *grid, uint32_t index, LobBounds bounds) {
    unfile(grid, index);
    file(grid, index, &bounds);
}

typedef struct GridQuery {
    Box box;
    GridFound *found;
    void *data;
} GridQuery;

static void search_cell(const Grid *grid, const GridQuery *query, uint32_t cell) {
    for (uint32_t i = grid->buckets[bucket_of(cell, grid->bucket_count)]; i != NONE;
         i = grid->entries[i].next_in_bucket) {
        const Box *box = &grid->entries[i].box;
        if ((box->cell == cell) & boxes_overlap(&query->box, box)) query->found(query->data, box->item);
    }
}

static void search_level(const Grid *grid, const GridQuery *query, int level) {
    Block block;
    find_block(&grid->cells, &query->box, level, &block);
    const int64_t *low = block.low, *high = block.high;
    double cells = 1;
    for (int axis = 0; axis < 3; axis++)
        cells *= high[axis] - low[axis] < MAX_SPAN ? (double)(high[axis] - low[axis] + 1) : INFINITY;
    if (cells > grid->levels[level].count) {
        for (uint32_t i = grid->levels[level].first; i != NONE; i = grid->entries[i].next_in_level)
            if (boxes_overlap(&query->box, &grid->entries[i].box)) query->found(query->data, grid->entries[i].box.item);
        return;
    }
    for (int64_t z = low[2]; z <= high[2]; z++)
        for (int64_t y = low[1]; y <= high[1]; y++)
            for (int64_t x = low[0]; x <= high[0]; x++) search_cell(grid, query, cell_key(level, x, y, z));
}

void grid_search(const Grid *grid, LobBounds bounds, GridFound *found, void *data) {
    GridQuery query = {.found = found, .data = data};
    box_around(&query.box, bounds);
    for (uint64_t levels = grid->cells.levels_used; levels != 0; levels &= levels - 1)
        search_level(grid, &query, __builtin_ctzll(levels));
}
