/// When a body on an arc first meets a piece.
#ifndef PHYSICS_COLLISION_TIME_OF_IMPACT_H
#define PHYSICS_COLLISION_TIME_OF_IMPACT_H

#include "physics/collision/separation.h"
#include "physics/flight/arc.h"

/// A body's motion in a piece's space: `arc`, less `less` if `double_arc`.
typedef struct RelativePath {
    Arc arc, subtracted;
    bool has_two_arcs;
} RelativePath;

typedef struct TimeOfImpact {
    double start_distance; ///< Set whether they meet or not.
    double time;           ///< When they touch.
    double overlap_time;   ///< A moment later, when the body is a slack deep. Meetings are ranked by this.
    Separation separation; ///< As they touch.
    double closing_speed;  ///< The speed, or 0 if it only leans on the piece.
    bool unfinished;       ///< They have not met by `time`, but the search must begin again from there.
} TimeOfImpact;

/// The motion of `a` as seen from `b`. Both start at the same instant.
void relative_path(RelativePath *path, const Arc *a, const Arc *b);
/// Whether they meet within `limit` seconds, which may be infinite on a straight path. A body that starts inside the
/// piece meets it by going deeper.
bool time_of_impact(const RelativePath *path, const ConvexPiece *piece, BodyShape body, double limit,
                    TimeOfImpact *toi);
/// When the arc first is behind the plane; infinite if not within `limit`.
double arc_crossing(const Arc *arc, LobPlane plane, double tolerance, double limit);

#endif
