/// Sweeps a convex shape along a straight line to a convex piece, by conservative advancement.
#ifndef PHYSICS_COLLISION_SHAPE_CAST_H
#define PHYSICS_COLLISION_SHAPE_CAST_H

#include "physics/collision/distance.h"

/// A shape about the origin, with its centre there.
typedef struct CastShape {
    ConvexPiece piece;
    /// Its bounds. If it `is_box`, they are the shape, and it should be given a hull's triangles.
    BodyShape extent;
    /// Metres. A hit counts only if the overlap would get this deep, so that the shape slides over seams.
    double tolerance;
} CastShape;

/// Takes the piece to the origin. `scale` is the size of the coordinates that it is to be cast among.
CastShape cast_shape_of(ConvexPiece piece, double scale);
/// With the shape at `position`, in the piece's space. `hint` is the last normal between the two, or zero.
Separation cast_separation(const CastShape *shape, LobVec3 position, const ConvexPiece *piece, LobVec3 hint);
/// The t, up to `limit`, at which the shape touches the piece at `position` + t * `travel`; or infinity. One that
/// starts inside hits only by going deeper. `separation` is given for the start, and is left as at the hit.
double cast_to_piece(const CastShape *shape, LobVec3 position, LobVec3 travel, double limit, const ConvexPiece *piece,
                     Separation *separation);

#endif
