/// The space between a body and one convex piece of something else.
///
/// Seen from the body's centre, the piece is grown by the body's form. That grown piece is convex too, so the plane of
/// a gap has all of it on one side: everything that sweeps or slides rests on this.
#ifndef PHYSICS_COLLISION_SEPARATION_H
#define PHYSICS_COLLISION_SEPARATION_H

#include "geometry/closest.h"
#include "physics/flight/tolerances.h"
#include "physics/flight/vector_math.h"

/// A box along the axes if `boxed`, else a sphere or a point. `half` bounds any of them.
typedef struct BodyShape {
    LobVec3 half;
    bool is_box;
} BodyShape;

/// A shape, or one triangle of a mesh shape.
typedef struct ConvexPiece {
    const LobShape *shape;
    const Triangle *triangle;
    /// Distances below this are rounding. Things meet only when they go this far into each other, so that a body
    /// glides over the seam between two pieces.
    double tolerance;
} ConvexPiece;

typedef struct Separation {
    double distance; ///< Negative inside. Between two things with corners it may be less than the truth, but not at 0.
    LobVec3 normal;  ///< Points at the body.
    LobVec3 point;   ///< On the piece.
    bool flat;
    double inset; ///< Between two things with corners, how far in from the face's borders; else infinite.
} Separation;

/// Two planes for each of the 15 separating axes of two boxes.
enum { MAX_BORDERS = 30 };

/// The slack for coordinates of this size: 7e-12 m within 128 m of the origin.
static inline double tolerance_for(double magnitude) {
    return RELATIVE_TOLERANCE * greater(magnitude, MIN_TOLERANCE_SCALE);
}

static inline double shape_radius(BodyShape body) {
    return body.half.x;
}

/// Half its least width.
static inline double shape_min_half_width(BodyShape body) {
    return lesser(body.half.x, lesser(body.half.y, body.half.z));
}

/// Centred on the origin.
LobShape body_shape_to_shape(BodyShape body);
/// `position` is the body's, in the piece's space.
Separation find_separation(const ConvexPiece *piece, BodyShape body, LobVec3 position);
/// The planes, facing in, that bound where the body lies on the flat face with this normal. Returns their number.
int face_borders(const ConvexPiece *piece, BodyShape body, LobVec3 normal, LobPlane borders[MAX_BORDERS]);

#endif
