/// The separation between any two convex pieces. The normal points from `b` to `a`, and only `b` may be a plane.
#ifndef PHYSICS_COLLISION_DISTANCE_H
#define PHYSICS_COLLISION_DISTANCE_H

#include "physics/collision/separation.h"

/// It leaves `flat` and `inset` unset, and between two boxes `point` too. `hint` is the last normal between the two, or
/// zero. A separation of more than `limit` may be only a lower bound.
Separation separation_between(const ConvexPiece *a, const ConvexPiece *b, LobVec3 hint, double limit);
/// The separation along a given normal, with a point on `b`'s side of `a`'s deepest point.
Separation separation_along(const ConvexPiece *a, const ConvexPiece *b, LobVec3 normal);

/// Moves `a` along `travel` until it is within `margin` of `b`, which may be negative, by conservative advancement.
/// Returns the fraction of `travel` that this takes, or infinity. `separation` is given for the start, and is left as
/// it ends.
double advance_piece(ConvexPiece *a, LobVec3 travel, const ConvexPiece *b, double margin, Separation *separation);

#endif
