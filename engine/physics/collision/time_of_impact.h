/// The time of impact between a body on an arc and a convex piece.
#ifndef PHYSICS_COLLISION_TIME_OF_IMPACT_H
#define PHYSICS_COLLISION_TIME_OF_IMPACT_H

#include "physics/collision/separation.h"
#include "physics/flight/arc.h"

/// A body's motion in a piece's space: `arc`, minus `subtracted` if `has_two_arcs`. Arcs with different drags cannot be
/// merged into one.
typedef struct RelativePath {
    Arc arc, subtracted;
    bool has_two_arcs;
} RelativePath;

typedef struct TimeOfImpact {
    double start_distance; ///< The separation at time 0. Set even for a miss.
    double time;           ///< Of the first touch.
    double overlap_time;   ///< Just after `time`, when the overlap is one tolerance. Impacts are ordered by this.
    Separation separation; ///< At `time`.
    double closing_speed;  ///< 0 for resting contact.
    bool unfinished;       ///< Out of iterations with no impact up to `time`. Search again from there.
} TimeOfImpact;

/// The motion of `a` as seen from `b`. Both start at the same instant.
void relative_path_between(RelativePath *path, const Arc *a, const Arc *b);
/// Whether there is an impact within `limit` seconds, which may be infinite on a straight path. A body that starts
/// inside the piece hits it only by going deeper.
bool time_of_impact(const RelativePath *path, const ConvexPiece *piece, BodyShape body, double limit,
                    TimeOfImpact *toi);
/// The time at which the arc first passes behind the plane; infinite if not within `limit`.
double arc_crossing(const Arc *arc, LobPlane plane, double tolerance, double limit);

#endif
