/// When a body on an arc first meets a piece.
#ifndef PHYSICS_COLLISION_TIME_OF_IMPACT_H
#define PHYSICS_COLLISION_TIME_OF_IMPACT_H

#include "physics/collision/separation.h"

/// A body's motion in a piece's space: `arc`, less `less` if `double_arc`.
typedef struct Path {
    Arc arc, less;
    bool double_arc;
} Path;

typedef struct Meeting {
    double start_distance; ///< Set whether they meet or not.
    double time;           ///< When they touch.
    double proven;         ///< A moment later, when the body is a slack deep. Meetings are ranked by this.
    Gap gap;               ///< As they touch.
    double closing;        ///< The speed, or 0 if it only leans on the piece.
    bool unfinished;       ///< They have not met by `time`, but the search must begin again from there.
} Meeting;

/// The motion of `a` as seen from `b`. Both start at the same instant.
void path_between(Path *path, const Arc *a, const Arc *b);
/// Whether they meet within `limit` seconds, which may be infinite on a straight path. A body that starts inside the
/// piece meets it by going deeper.
bool sweep(const Path *path, const Piece *piece, Form form, double limit, Meeting *meeting);
/// When the arc first is behind the plane; infinite if not within `limit`.
double arc_crossing(const Arc *arc, LobPlane plane, double slack, double limit);

#endif
