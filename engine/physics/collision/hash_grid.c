#include "physics/collision/hash_grid.h"

#include "base/context.h"

#include <string.h>

bool hash_grid_init(HashGrid *grid, const LobContext *context, size_t count, double cell_size) {
    uint32_t buckets = buckets_for(count);
    *grid = (HashGrid){context, .buckets = memory_allocate(context, buckets, sizeof *grid->buckets),
                       .bucket_count = buckets};
    if (!grid->buckets) return false;
    memset(grid->buckets, 0xff, buckets * sizeof *grid->buckets);
    spatial_hash_init(&grid->hash, cell_size);
    return memory_reserve(context, &grid->entries, &grid->capacity, count, sizeof *grid->entries);
}

void hash_grid_free(HashGrid *grid) {
    memory_free(grid->context, grid->entries, grid->capacity, sizeof *grid->entries);
    memory_free(grid->context, grid->buckets, grid->bucket_count, sizeof *grid->buckets);
}

static void link_entry(HashGrid *grid, uint32_t index, const LobBounds *bounds) {
    GridEntry *entry = &grid->entries[index];
    box_from_bounds(&entry->box, *bounds);
    assign_cell(&grid->hash, &entry->box);
    spatial_hash_include(&grid->hash, &entry->box);
    GridLevel *level = &grid->levels[box_level(&entry->box)];
    uint32_t *bucket = &grid->buckets[bucket_of(entry->box.cell, grid->bucket_count)];
    if (level->count++ == 0) level->first = NULL_INDEX;
    else grid->entries[level->first].previous_in_level = index;
    if (*bucket != NULL_INDEX) grid->entries[*bucket].previous_in_bucket = index;
    entry->next_in_bucket = *bucket;
    entry->next_in_level = level->first;
    entry->previous_in_bucket = entry->previous_in_level = NULL_INDEX;
    *bucket = level->first = index;
}

static void unlink_entry(HashGrid *grid, uint32_t index) {
    const GridEntry *entry = &grid->entries[index];
    if (entry->previous_in_bucket == NULL_INDEX)
        grid->buckets[bucket_of(entry->box.cell, grid->bucket_count)] = entry->next_in_bucket;
    else grid->entries[entry->previous_in_bucket].next_in_bucket = entry->next_in_bucket;
    if (entry->next_in_bucket != NULL_INDEX)
        grid->entries[entry->next_in_bucket].previous_in_bucket = entry->previous_in_bucket;
    GridLevel *level = &grid->levels[box_level(&entry->box)];
    if (entry->previous_in_level == NULL_INDEX) level->first = entry->next_in_level;
    else grid->entries[entry->previous_in_level].next_in_level = entry->next_in_level;
    if (entry->next_in_level != NULL_INDEX)
        grid->entries[entry->next_in_level].previous_in_level = entry->previous_in_level;
    level->count--;
}

uint32_t hash_grid_add(HashGrid *grid, LobBounds bounds, uint32_t item) {
    uint32_t index = (uint32_t)grid->count++;
    grid->entries[index].box.item = item;
    link_entry(grid, index, &bounds);
    return index;
}

void hash_grid_move(HashGrid *grid, uint32_t index, LobBounds bounds) {
    unlink_entry(grid, index);
    link_entry(grid, index, &bounds);
}

void hash_grid_remove(HashGrid *grid, uint32_t index) {
    unlink_entry(grid, index);
}

typedef struct GridQuery {
    CellBox box;
    HashGridCallback *callback;
    void *data;
} GridQuery;

static bool query_cell(const HashGrid *grid, const GridQuery *query, uint32_t cell) {
    for (uint32_t i = grid->buckets[bucket_of(cell, grid->bucket_count)]; i != NULL_INDEX;
         i = grid->entries[i].next_in_bucket) {
        const CellBox *box = &grid->entries[i].box;
        if ((box->cell == cell) & boxes_overlap(&query->box, box) && !query->callback(query->data, box->item))
            return false;
    }
    return true;
}

static bool query_level(const HashGrid *grid, const GridQuery *query, int level) {
    CellRange range;
    find_cell_range(&grid->hash, &query->box, level, &range);
    const int64_t *low = range.low, *high = range.high;
    double cells = 1;
    for (int axis = 0; axis < 3; axis++)
        cells *= high[axis] - low[axis] < MAX_SPAN ? (double)(high[axis] - low[axis] + 1) : INFINITY;
    if (cells > grid->levels[level].count) {
        for (uint32_t i = grid->levels[level].first; i != NULL_INDEX; i = grid->entries[i].next_in_level)
            if (boxes_overlap(&query->box, &grid->entries[i].box) &&
                !query->callback(query->data, grid->entries[i].box.item))
                return false;
        return true;
    }
    for (int64_t z = low[2]; z <= high[2]; z++)
        for (int64_t y = low[1]; y <= high[1]; y++)
            for (int64_t x = low[0]; x <= high[0]; x++)
                if (!query_cell(grid, query, cell_key(level, x, y, z))) return false;
    return true;
}

void hash_grid_query(const HashGrid *grid, LobBounds bounds, HashGridCallback *callback, void *data) {
    GridQuery query = {.callback = callback, .data = data};
    box_from_bounds(&query.box, bounds);
    for (uint64_t levels = grid->hash.levels_used; levels != 0; levels &= levels - 1)
        if (!query_level(grid, &query, __builtin_ctzll(levels))) return;
}
