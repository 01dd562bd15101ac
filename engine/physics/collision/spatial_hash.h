/// A hierarchical spatial hash, shared by the hash grid and the broad phase. Each level's cells are three times as wide
/// as those of the level below. A box belongs to the cell of its minimum corner, on the level whose cells are about its
/// size, so that any mix of sizes costs about the same.
#ifndef PHYSICS_COLLISION_SPATIAL_HASH_H
#define PHYSICS_COLLISION_SPATIAL_HASH_H

#include "base/numbers.h"
#include "geometry/bounds.h"
#include "physics/collision/null_index.h"

/// BASE_LEVEL has cells of the size asked for. A cell's key holds its level from bit LEVEL_SHIFT up.
enum { LEVEL_COUNT = 64, BASE_LEVEL = 16, LEVEL_SHIFT = 26, MAX_SPAN = 256 };
/// Keys are hashed in runs of this many, so that neighbouring cells get consecutive buckets.
enum { BUCKET_RUN = 32 };
/// Metres. Boxes are cut off here, far beyond any body.
#define MAX_BOX_COORDINATE 1e16
/// Metres. With base cells at least this wide, the top level is larger than any box.
#define MIN_CELL_SIZE 1e-6

/// An item's bounds in single precision, with the key of its cell.
typedef struct CellBox {
    float min[3];
    uint32_t item;
    float max[3];
    uint32_t cell;
} CellBox;

typedef struct SpatialHash {
    double cells_per_metre[LEVEL_COUNT];
    double max_box_size[LEVEL_COUNT]; ///< Over all boxes that have ever been on each level.
    uint64_t levels_used;             ///< A bit for each level.
} SpatialHash;

/// The cells of one level that may hold a box which overlaps a given one.
typedef struct CellRange {
    int level;
    int64_t low[3], high[3];
} CellRange;

/// `cell_size` should be about the width of most boxes.
static inline void spatial_hash_init(SpatialHash *hash, double cell_size) {
    *hash = (SpatialHash){.cells_per_metre[BASE_LEVEL] = 1 / cell_size};
    for (int i = BASE_LEVEL + 1; i < LEVEL_COUNT; i++)
        hash->cells_per_metre[i] = hash->cells_per_metre[i - 1] * (1.0 / 3);
    for (int i = BASE_LEVEL - 1; i >= 0; i--) hash->cells_per_metre[i] = hash->cells_per_metre[i + 1] * 3;
}

/// The number of buckets for this many boxes: a power of two.
static inline uint32_t buckets_for(size_t boxes) {
    uint32_t buckets = BUCKET_RUN;
    while (buckets < 2 * boxes) buckets *= 2;
    return buckets;
}

static inline uint32_t bucket_of(uint32_t key, uint32_t buckets) {
    uint32_t scattered = key / BUCKET_RUN * 2654435761U;
    return (uint32_t)((uint64_t)scattered * buckets >> 32U) / BUCKET_RUN * BUCKET_RUN + key % BUCKET_RUN;
}

static inline int64_t cell_along(const SpatialHash *hash, int level, double coordinate) {
    const double offset = 0x1p40; // so that the cast rounds down
    return (int64_t)(greater(lesser(coordinate * hash->cells_per_metre[level], offset), -offset) + offset);
}

/// Neighbours along X have consecutive keys, and no two cells within MAX_SPAN of each other share a key.
static inline uint32_t cell_key(int level, int64_t x, int64_t y, int64_t z) {
    uint32_t place = (uint32_t)x + (uint32_t)y * 281U + (uint32_t)z * 281U * 311U + (uint32_t)level * 7919U;
    return place % (1U << LEVEL_SHIFT) | (uint32_t)level << LEVEL_SHIFT;
}

static inline int box_level(const CellBox *box) {
    return (int)(box->cell >> LEVEL_SHIFT);
}

static inline double box_size(const CellBox *box) {
    double size = 0;
    for (int axis = 0; axis < 3; axis++) size = greater(size, (double)box->max[axis] - box->min[axis]);
    return size;
}

/// Rounds the bounds outward. It does not set `cell`.
static inline void box_from_bounds(CellBox *box, LobBounds bounds) {
    for (int axis = 0; axis < 3; axis++) {
        double low = clamped(lob_vec3_component(bounds.min, axis), -MAX_BOX_COORDINATE, MAX_BOX_COORDINATE);
        double high = lesser(greater(lob_vec3_component(bounds.max, axis), low), MAX_BOX_COORDINATE);
        box->min[axis] = (float)(low - fabs(low) * 0x1p-23);
        box->max[axis] = (float)(high + fabs(high) * 0x1p-23);
    }
}

static inline void assign_cell(const SpatialHash *hash, CellBox *box) {
    double size = box_size(box);
    int level = BASE_LEVEL;
    while (size * hash->cells_per_metre[level] > 2 && level < LEVEL_COUNT - 1) level++;
    while (size * hash->cells_per_metre[level] < 1.0 / 3 && level > 0) level--;
    box->cell = cell_key(level, cell_along(hash, level, box->min[0]), cell_along(hash, level, box->min[1]),
                         cell_along(hash, level, box->min[2]));
}

/// Records the box's level and size, so that queries cover it.
static inline void spatial_hash_include(SpatialHash *hash, const CellBox *box) {
    hash->levels_used |= UINT64_C(1) << box_level(box);
    hash->max_box_size[box_level(box)] = greater(hash->max_box_size[box_level(box)], box_size(box));
}

/// Compares all three axes in one instruction. The fourth lane, which is no coordinate, is ignored.
static inline bool boxes_overlap(const CellBox *a, const CellBox *b) {
    typedef float Corner __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float)), may_alias));
    typedef int32_t Lanes __attribute__((vector_size(sizeof(Corner))));
    typedef int64_t Halves __attribute__((vector_size(sizeof(Corner))));
    Lanes apart =
        (*(const Corner *)a->min > *(const Corner *)b->max) | (*(const Corner *)b->min > *(const Corner *)a->max);
    Halves halves = (Halves)(apart & (Lanes){-1, -1, -1, 0});
    return (halves[0] | halves[1]) == 0;
}

static inline void find_cell_range(const SpatialHash *hash, const CellBox *box, int level, CellRange *range) {
    range->level = level;
    for (int axis = 0; axis < 3; axis++) {
        range->low[axis] = cell_along(hash, level, box->min[axis] - hash->max_box_size[level]);
        range->high[axis] = cell_along(hash, level, box->max[axis]);
    }
}

#endif
