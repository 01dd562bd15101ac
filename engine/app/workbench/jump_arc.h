/// Finds a jump or a throw in a trace, and measures it between the ticks. Up is +Y.
#ifndef APP_WORKBENCH_JUMP_ARC_H
#define APP_WORKBENCH_JUMP_ARC_H

#include "scene/history/series.h"

/// A trace's positions: those of `samples`, and before their first tick those of `earlier`, which may be NULL.
typedef struct Trail {
    const Samples *samples, *earlier;
} Trail;

/// `tick` has a fraction.
typedef struct Moment {
    double tick;
    LobVec3 position;
} Moment;

/// Exact for a parabola.
typedef struct Arc {
    Moment launch, apex, landing;
    bool lands; ///< If not, `landing` is where the trail ends.
} Arc;

bool trail_at(Trail trail, Tick tick, LobVec3 *position);
/// Of the arcs with their apex from `first` to `last`: the one in flight at `now`, or the next, or else the latest.
bool arc_find(Trail trail, Tick first, Tick now, Tick last, Arc *arc);

/// Of the apex above the launch.
double arc_height(const Arc *arc);
/// The level distance from launch to landing.
double arc_range(const Arc *arc);

#endif
