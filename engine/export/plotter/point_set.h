/// Points that are taken one at a time, nearest first, in logarithmic time.
#ifndef EXPORT_PLOTTER_POINT_SET_H
#define EXPORT_PLOTTER_POINT_SET_H

#include "base/arena.h"
#include "geometry/bvh.h"

typedef struct PointSet {
    const LobVec2 *points;
    Bvh bvh;           ///< Its boxes shrink to the points that are left.
    uint32_t *parents; ///< Of each node.
    uint32_t *leaves;  ///< Of each point.
    bool *is_taken;
} PointSet;

/// The caller keeps `points` alive. If this fails, so does the arena, and there is nothing to free.
bool point_set_build(Arena *arena, PointSet *set, const LobVec2 *points, size_t count);
void point_set_free(PointSet *set);
void point_set_take(PointSet *set, uint32_t index);
/// False if none is left within `reach`, which is finite.
bool point_set_take_nearest(PointSet *set, LobVec2 point, double reach, uint32_t *index);

#endif
