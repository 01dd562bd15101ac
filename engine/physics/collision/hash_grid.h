/// A spatial hash of boxes that are added and moved one at a time, during a slice.
#ifndef PHYSICS_COLLISION_HASH_GRID_H
#define PHYSICS_COLLISION_HASH_GRID_H

#include "physics/collision/spatial_hash.h"

typedef struct GridEntry {
    CellBox box;
    uint32_t next_in_bucket, previous_in_bucket, next_in_level, previous_in_level;
} GridEntry;

typedef struct GridLevel {
    uint32_t first, count;
} GridLevel;

typedef struct HashGrid {
    const LobContext *context;
    GridEntry *entries;
    size_t count, capacity;
    uint32_t *buckets;
    uint32_t bucket_count;
    SpatialHash hash;
    GridLevel levels[LEVEL_COUNT];
} HashGrid;

/// Returns whether to go on.
typedef bool HashGridCallback(void *data, uint32_t item);

/// Makes room for `count` boxes, most of them about `cell_size` wide. False if out of memory.
bool hash_grid_init(HashGrid *grid, const LobContext *context, size_t count, double cell_size);
/// A zeroed grid is ignored.
void hash_grid_free(HashGrid *grid);
/// Returns the entry's index.
uint32_t hash_grid_add(HashGrid *grid, LobBounds bounds, uint32_t item);
void hash_grid_move(HashGrid *grid, uint32_t index, LobBounds bounds);
/// A query's callback may remove the entry that it was called for.
void hash_grid_remove(HashGrid *grid, uint32_t index);
/// Reports each item whose box overlaps `bounds`, once.
void hash_grid_query(const HashGrid *grid, LobBounds bounds, HashGridCallback *callback, void *data);

#endif
