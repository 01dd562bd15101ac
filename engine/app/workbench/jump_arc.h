/// Finds a jump or a throw in a trace, and measures it between the ticks. Up is +Y.
#ifndef APP_WORKBENCH_JUMP_ARC_H
#define APP_WORKBENCH_JUMP_ARC_H

#include "scene/history/series.h"

/// A trace's positions: those of `samples`, and before their first tick those of `earlier`, which may be NULL.
typedef struct Trail {
    const Samples *samples, *earlier;
} Trail;

/// `tick` has a fraction.
typedef struct TrailPoint {
    double tick;
    LobVec3 position;
} TrailPoint;

/// Exact for a parabola.
typedef struct JumpArc {
    TrailPoint launch, apex, landing;
    bool lands; ///< If not, `landing` is where the trail ends.
} JumpArc;

bool trail_at(Trail trail, Tick tick, LobVec3 *position);
/// Of the arcs with their apex from `first` to `last`: the one in flight at `now`, or the next, or else the latest.
bool find_jump_arc(Trail trail, Tick first, Tick now, Tick last, JumpArc *arc);

/// Of the apex above the launch.
double jump_height(const JumpArc *arc);
/// The level distance from launch to landing.
double jump_range(const JumpArc *arc);

#endif
