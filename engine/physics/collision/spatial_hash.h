/// Space cut into cells, at levels that are each three times as coarse as the last. A box belongs to the cell of its
/// least corner, on the level whose cells are about its size, so that boxes of any mix of sizes cost about the same.
#ifndef PHYSICS_COLLISION_SPATIAL_HASH_H
#define PHYSICS_COLLISION_SPATIAL_HASH_H

#include "geometry/bounds.h"
#include "physics/flight/arc.h"
#include "physics/state/handle_pool.h"

enum { LEVELS = 64, UNIT_LEVEL = 16, LEVEL_SHIFT = 26, MAX_SPAN = 256 };
/// Runs of so many keys have successive buckets.
enum { RUN = 32 };
/// From this unit, the levels reach past the size of anything in a world.
#define LEAST_UNIT 1e-6

typedef struct Box {
    float min[3];
    uint32_t item;
    float max[3];
    uint32_t cell;
} Box;

typedef struct Cells {
    double per_metre[LEVELS];
    double largest[LEVELS]; ///< Of the boxes that have been on each level.
    uint64_t levels_used;
} Cells;

/// The cells of one level that may hold a box which overlaps a given one.
typedef struct Block {
    int level;
    int64_t low[3], high[3];
} Block;

/// Most boxes are about `unit` wide.
static inline void cells_start(Cells *cells, double unit) {
    *cells = (Cells){.per_metre[UNIT_LEVEL] = 1 / unit};
    for (int i = UNIT_LEVEL + 1; i < LEVELS; i++) cells->per_metre[i] = cells->per_metre[i - 1] * (1.0 / 3);
    for (int i = UNIT_LEVEL - 1; i >= 0; i--) cells->per_metre[i] = cells->per_metre[i + 1] * 3;
}

/// A power of two.
static inline uint32_t buckets_for(size_t boxes) {
    uint32_t buckets = RUN;
    while (buckets < 2 * boxes) buckets *= 2;
    return buckets;
}

static inline uint32_t bucket_of(uint32_t key, uint32_t buckets) {
    uint32_t scattered = key / RUN * 2654435761U;
    return (uint32_t)((uint64_t)scattered * buckets >> 32U) / RUN * RUN + key % RUN;
}

static inline int64_t cell_along(const Cells *cells, int level, double coordinate) {
    const double offset = 0x1p40; // so that the cast rounds down
    return (int64_t)(greater(lesser(coordinate * cells->per_metre[level], offset), -offset) + offset);
}

/// Neighbours along X have successive keys, and no two cells within MAX_SPAN of each other share one.
static inline uint32_t cell_key(int level, int64_t x, int64_t y, int64_t z) {
    uint32_t place = (uint32_t)x + (uint32_t)y * 281U + (uint32_t)z * 281U * 311U + (uint32_t)level * 7919U;
    return place % (1U << LEVEL_SHIFT) | (uint32_t)level << LEVEL_SHIFT;
}

static inline int box_level(const Box *box) {
    return (int)(box->cell >> LEVEL_SHIFT);
}

static inline double box_size(const Box *box) {
    double size = 0;
    for (int axis = 0; axis < 3; axis++) size = greater(size, (double)box->max[axis] - box->min[axis]);
    return size;
}

/// Rounded outward, and not yet in a cell.
static inline void box_around(Box *box, LobBounds bounds) {
    for (int axis = 0; axis < 3; axis++) {
        double low = greater(lob_vec3_component(bounds.min, axis), -1e30);
        double high = lesser(lob_vec3_component(bounds.max, axis), 1e30);
        box->min[axis] = (float)(low - fabs(low) * 0x1p-23);
        box->max[axis] = (float)(high + fabs(high) * 0x1p-23);
    }
}

static inline void find_cell(const Cells *cells, Box *box) {
    double size = box_size(box);
    int level = UNIT_LEVEL;
    while (size * cells->per_metre[level] > 2 && level < LEVELS - 1) level++;
    while (size * cells->per_metre[level] < 1.0 / 3 && level > 0) level--;
    box->cell = cell_key(level, cell_along(cells, level, box->min[0]), cell_along(cells, level, box->min[1]),
                         cell_along(cells, level, box->min[2]));
}

static inline void note_box(Cells *cells, const Box *box) {
    cells->levels_used |= UINT64_C(1) << box_level(box);
    cells->largest[box_level(box)] = greater(cells->largest[box_level(box)], box_size(box));
}

static inline bool boxes_overlap(const Box *a, const Box *b) {
    int overlap = 1;
    for (int axis = 0; axis < 3; axis++) overlap &= (a->min[axis] <= b->max[axis]) & (b->min[axis] <= a->max[axis]);
    return overlap;
}

static inline void find_block(const Cells *cells, const Box *box, int level, Block *block) {
    block->level = level;
    for (int axis = 0; axis < 3; axis++) {
        block->low[axis] = cell_along(cells, level, box->min[axis] - cells->largest[level]);
        block->high[axis] = cell_along(cells, level, box->max[axis]);
    }
}

#endif
