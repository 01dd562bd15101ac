/// Boxes that come and go within a slice, found by place. Each lies in one cell of a hashed grid whose cells are
/// about its size, so that boxes of any mix of sizes cost about the same.
#ifndef PHYSICS_GRID_H
#define PHYSICS_GRID_H

#include "geometry/bounds.h"
#include "physics/roster.h"

enum { GRID_LEVELS = 64 };

typedef struct GridEntry {
    float min[3], max[3];
    uint32_t item; ///< NONE once withdrawn.
    uint32_t next_in_bucket, next_in_level;
    uint32_t cell;
} GridEntry;

typedef struct GridLevel {
    uint32_t first, count;
    double per_metre, largest;
} GridLevel;

typedef struct Grid {
    const LobContext *context;
    GridEntry *entries;
    size_t count, capacity;
    uint32_t *buckets;
    uint32_t bucket_mask;
    double unit;
    uint64_t levels_used;
    GridLevel levels[GRID_LEVELS];
} Grid;

typedef void GridFound(void *data, uint32_t item);

/// For about `count` boxes, most of them about `unit` wide.
bool grid_start(Grid *grid, const LobContext *context, size_t count, double unit);
/// A zeroed grid is ignored.
void grid_free(Grid *grid);
/// Returns the entry, or NONE when memory is short.
uint32_t grid_add(Grid *grid, LobBounds bounds, uint32_t item);
/// Tells once of each item from `least` up whose box overlaps `bounds`.
void grid_search(const Grid *grid, LobBounds bounds, uint32_t least, GridFound *found, void *data);

#endif
