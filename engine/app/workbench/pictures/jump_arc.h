/// Finds a jump or a throw in a trace, and measures it between the ticks. Up is +Y.
#ifndef APP_WORKBENCH_PICTURES_JUMP_ARC_H
#define APP_WORKBENCH_PICTURES_JUMP_ARC_H

#include "scene/history/trail.h"

/// A point between two ticks, so `tick` has a fraction.
typedef struct TrailPoint {
    double tick;
    LobVec3 position;
} TrailPoint;

/// Its points are exact if the trail is a parabola.
typedef struct JumpArc {
    TrailPoint launch, apex, landing;
    bool lands; ///< If not, `landing` is where the trail ends or teleports.
} JumpArc;

/// Among the arcs with an apex from `first` to `last`, finds the one in flight at `now`, or the next, or else the
/// latest.
bool find_jump_arc(Trail trail, Tick first, Tick now, Tick last, JumpArc *arc);

/// The apex's height above the launch.
double jump_height(const JumpArc *arc);
/// The level distance from launch to landing.
double jump_range(const JumpArc *arc);

#endif
