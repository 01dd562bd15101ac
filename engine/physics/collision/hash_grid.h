/// Boxes that come and move within a slice, found by place.
#ifndef PHYSICS_COLLISION_HASH_GRID_H
#define PHYSICS_COLLISION_HASH_GRID_H

#include "physics/collision/spatial_hash.h"

typedef struct GridEntry {
    Box box;
    uint32_t next_in_bucket, next_in_level, previous_in_level;
} GridEntry;

typedef struct GridLevel {
    uint32_t first, count;
} GridLevel;

typedef struct Grid {
    const LobContext *context;
    GridEntry *entries;
    size_t count, capacity;
    uint32_t *buckets;
    uint32_t bucket_count;
    Cells cells;
    GridLevel levels[LEVELS];
} Grid;

typedef void GridFound(void *data, uint32_t item);

/// For up to `count` boxes, most of them about `unit` wide.
bool grid_start(Grid *grid, const LobContext *context, size_t count, double unit);
/// A zeroed grid is ignored.
void grid_free(Grid *grid);
/// Returns the entry's index.
uint32_t grid_add(Grid *grid, LobBounds bounds, uint32_t item);
void grid_move(Grid *grid, uint32_t index, LobBounds bounds);
/// Tells once of each item whose box overlaps `bounds`.
void grid_search(const Grid *grid, LobBounds bounds, GridFound *found, void *data);

#endif
