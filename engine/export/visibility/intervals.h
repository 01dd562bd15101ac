/// The parts of a segment that are left, as intervals of a parameter that runs from 0 to 1 along it.
#ifndef EXPORT_VISIBILITY_INTERVALS_H
#define EXPORT_VISIBILITY_INTERVALS_H

#include "base/arena.h"
#include "base/numbers.h"

#include <lob/mesh.h>

typedef struct Interval {
    double from, to;
} Interval;

/// In order, and disjoint.
typedef LIST(Interval) Intervals;

static inline bool interval_is_empty(Interval interval) {
    return !(interval.from < interval.to);
}

/// The part of `interval` where a linear function, given by its values at 0 and 1, is not negative.
static inline Interval interval_clip(Interval interval, double at_start, double at_end) {
    if (at_start >= 0 && at_end >= 0) return interval;
    if (at_start >= 0) return (Interval){interval.from, lesser(interval.to, at_start / (at_start - at_end))};
    if (at_end >= 0) return (Interval){greater(interval.from, at_start / (at_start - at_end)), interval.to};
    return (Interval){1, 0};
}

/// The part of the segment from `a` to `b` that is within the x and y of `bounds`.
static inline Interval interval_within(LobVec2 a, LobVec2 b, const LobBounds *bounds) {
    Interval inside = interval_clip((Interval){0, 1}, a.x - bounds->min.x, b.x - bounds->min.x);
    inside = interval_clip(inside, bounds->max.x - a.x, bounds->max.x - b.x);
    inside = interval_clip(inside, a.y - bounds->min.y, b.y - bounds->min.y);
    return interval_clip(inside, bounds->max.y - a.y, bounds->max.y - b.y);
}

/// Exact at both ends.
static inline LobVec2 point_along(LobVec2 a, LobVec2 b, double t) {
    return t == 1 ? b : lob_vec2(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t);
}

/// Makes them the whole segment.
void intervals_reset(Arena *arena, Intervals *intervals);
bool intervals_overlap(const Intervals *intervals, Interval other);
void intervals_remove(Arena *arena, Intervals *intervals, Interval removed);
/// Closes the gaps, and then drops the intervals, that are shorter than `shortest` on a segment of this `length`.
void intervals_tidy(Intervals *intervals, double length, double shortest);

#endif
