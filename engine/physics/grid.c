#include "physics/grid.h"

#include "base/context.h"
#include "physics/arc.h"

#include <string.h>

enum { UNIT_LEVEL = 16, MAX_SPAN = 256 };

bool grid_start(Grid *grid, const LobContext *context, size_t count, double unit) {
    uint32_t buckets = 16;
    while (buckets < 2 * count) buckets *= 2;
    *grid = (Grid){context, .buckets = memory_take(context, buckets, sizeof *grid->buckets), .bucket_mask = buckets - 1,
                   .unit = unit};
    if (!grid->buckets) return false;
    memset(grid->buckets, 0xff, buckets * sizeof *grid->buckets);
    return memory_reserve(context, &grid->entries, &grid->capacity, count + count / 4, sizeof *grid->entries);
}

void grid_free(Grid *grid) {
    memory_give(grid->context, grid->entries, grid->capacity, sizeof *grid->entries);
    memory_give(grid->context, grid->buckets, (size_t)grid->bucket_mask + 1, sizeof *grid->buckets);
}

/// Rounded outward.
static void to_floats(LobBounds bounds, float min[3], float max[3]) {
    for (int axis = 0; axis < 3; axis++) {
        double low = greater(lob_vec3_component(bounds.min, axis), -1e30);
        double high = lesser(lob_vec3_component(bounds.max, axis), 1e30);
        min[axis] = (float)(low - fabs(low) * 0x1p-23);
        max[axis] = (float)(high + fabs(high) * 0x1p-23);
    }
}

static int64_t cell_of(const GridLevel *level, double coordinate) {
    const double offset = 0x1p40; // so that the cast rounds down
    return (int64_t)(greater(lesser(coordinate * level->per_metre, offset), -offset) + offset);
}

/// Neighbours along X are neighbours in memory, and no two cells within MAX_SPAN of each other share a key.
static uint32_t key_of(int level, int64_t x, int64_t y, int64_t z) {
    uint32_t place = (uint32_t)x + (uint32_t)y * 281U + (uint32_t)z * 281U * 311U;
    return (place + (uint32_t)level * 7919U) % (1U << 26U) | (uint32_t)level << 26U;
}

uint32_t grid_add(Grid *grid, LobBounds bounds, uint32_t item) {
    if (!memory_reserve(grid->context, &grid->entries, &grid->capacity, grid->count + 1, sizeof *grid->entries))
        return NONE;
    uint32_t index = (uint32_t)grid->count++;
    GridEntry *entry = &grid->entries[index];
    to_floats(bounds, entry->min, entry->max);
    double size = 0, width = grid->unit;
    for (int axis = 0; axis < 3; axis++) size = greater(size, (double)entry->max[axis] - entry->min[axis]);
    int number = UNIT_LEVEL;
    for (; size > 2 * width && number < GRID_LEVELS - 1; number++) width *= 3;
    for (; size < width / 3 && number > 0; number--) width /= 3;
    GridLevel *level = &grid->levels[number];
    if (level->count == 0) *level = (GridLevel){NONE, 0, 1 / width};
    grid->levels_used |= UINT64_C(1) << number;
    entry->item = item;
    entry->cell =
        key_of(number, cell_of(level, entry->min[0]), cell_of(level, entry->min[1]), cell_of(level, entry->min[2]));
    entry->next_in_bucket = grid->buckets[entry->cell & grid->bucket_mask];
    entry->next_in_level = level->first;
    grid->buckets[entry->cell & grid->bucket_mask] = level->first = index;
    level->count++;
    level->largest = greater(level->largest, size);
    return index;
}

typedef struct GridQuery {
    float min[3], max[3];
    uint32_t least;
    GridFound *found;
    void *data;
} GridQuery;

static bool is_wanted(const GridQuery *query, const GridEntry *entry) {
    int wanted = entry->item - query->least < NONE - query->least;
    for (int axis = 0; axis < 3; axis++)
        wanted &= (entry->min[axis] <= query->max[axis]) & (query->min[axis] <= entry->max[axis]);
    return wanted;
}

static void search_cell(const Grid *grid, const GridQuery *query, uint32_t cell) {
    for (uint32_t i = grid->buckets[cell & grid->bucket_mask]; i != NONE; i = grid->entries[i].next_in_bucket)
        if ((grid->entries[i].cell == cell) & is_wanted(query, &grid->entries[i]))
            query->found(query->data, grid->entries[i].item);
}

static void search_level(const Grid *grid, const GridQuery *query, int number) {
    const GridLevel *level = &grid->levels[number];
    int64_t low[3], high[3];
    double cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cell_of(level, query->min[axis] - level->largest);
        high[axis] = cell_of(level, query->max[axis]);
        cells *= high[axis] - low[axis] < MAX_SPAN ? (double)(high[axis] - low[axis] + 1) : INFINITY;
    }
    if (cells > level->count) {
        for (uint32_t i = level->first; i != NONE; i = grid->entries[i].next_in_level)
            if (is_wanted(query, &grid->entries[i])) query->found(query->data, grid->entries[i].item);
        return;
    }
    for (int64_t z = low[2]; z <= high[2]; z++)
        for (int64_t y = low[1]; y <= high[1]; y++)
            for (int64_t x = low[0]; x <= high[0]; x++) search_cell(grid, query, key_of(number, x, y, z));
}

void grid_search(const Grid *grid, LobBounds bounds, uint32_t least, GridFound *found, void *data) {
    GridQuery query = {.least = least, .found = found, .data = data};
    to_floats(bounds, query.min, query.max);
    for (uint64_t levels = grid->levels_used; levels != 0; levels &= levels - 1)
        search_level(grid, &query, __builtin_ctzll(levels));
}
