/// A trace's samples as a path.
#ifndef SCENE_HISTORY_TRAIL_H
#define SCENE_HISTORY_TRAIL_H

#include "render/camera.h"
#include "scene/history/series.h"

/// A trace's positions: those of `samples`, and before their first tick those of `earlier`, which may be NULL.
typedef struct Trail {
    const Samples *samples, *earlier;
} Trail;

bool trail_at(Trail trail, Tick tick, LobVec3 *position);
/// Whether the step from `tick` to `tick + stride` is far longer than both its neighbours.
bool trail_teleports(Trail trail, Tick tick, Tick stride);
/// Whether it moves from `tick` to `tick + stride`, and not by a teleport.
bool trail_is_joined(Trail trail, Tick tick, Tick stride);

/// Whether, at any of those ticks, `a` is somewhere that `b` is not.
bool trails_differ(const Samples *a, const Samples *b, Tick first, Tick last);

typedef struct TrailNearest {
    double distance; ///< In units; infinite if no part of the trail is in front of the eye.
    LobVec2 point;
    Tick tick; ///< The nearest to that point.
} TrailNearest;

/// Where the ticks from `first` to `last` pass nearest to a place on the screen.
TrailNearest trail_nearest(Trail trail, Tick first, Tick last, const View *view, LobVec2 place);

#endif
