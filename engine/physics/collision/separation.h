/// The separation between a body of simple shape and one convex piece of something else, which is not a hull.
///
/// The body is treated as a point, and the piece as its Minkowski sum with the body's shape. That sum is convex, so it
/// lies wholly behind the plane of any separation. Time of impact and sliding both rely on this.
#ifndef PHYSICS_COLLISION_SEPARATION_H
#define PHYSICS_COLLISION_SEPARATION_H

#include "physics/collision/convex_piece.h"
#include "physics/tolerances.h"

/// An axis-aligned box if `is_box`, else a sphere or a point. `half` holds the half extents of any of these.
typedef struct BodyShape {
    LobVec3 half;
    bool is_box;
} BodyShape;

typedef struct Separation {
    double distance; ///< Negative when overlapping. Between two polyhedra it is a lower bound, exact at 0.
    LobVec3 normal;  ///< From the piece toward the body.
    LobVec3 point;   ///< On the piece.
    bool flat;       ///< The normal is that of a face of the Minkowski sum, and so stays the same as the body slides.
    double inset;    ///< Between two polyhedra, the distance in from the face's borders; else infinite.
} Separation;

/// Two planes for each of the 15 separating axes of two boxes.
enum { MAX_BORDERS = 30 };

/// The linear tolerance for coordinates of this size: 7e-12 m within 128 m of the origin.
static inline double tolerance_for(double size) {
    return RELATIVE_TOLERANCE * greater(size, MIN_TOLERANCE_SCALE);
}

static inline double shape_radius(BodyShape body) {
    return body.half.x;
}

static inline double shape_min_half_width(BodyShape body) {
    return smallest_component(body.half);
}

/// A normal without the components that are only rounding, such as a quarter turn leaves. They would grow, and carry a
/// scene that lies in a plane out of it.
static inline LobVec3 without_rounding(LobVec3 normal) {
    return lob_vec3(fabs(normal.x) < ROUNDED_COMPONENT ? 0 : normal.x,
                    fabs(normal.y) < ROUNDED_COMPONENT ? 0 : normal.y,
                    fabs(normal.z) < ROUNDED_COMPONENT ? 0 : normal.z);
}

/// The result is centred on the origin.
LobShape body_shape_to_shape(BodyShape body);
/// The nearest point of a solid box.
LobVec3 closest_in_box(const ConvexPiece *box, LobVec3 point);
/// `position` is the body's centre, in the piece's space.
Separation find_separation(const ConvexPiece *piece, BodyShape body, LobVec3 position);
/// Writes the inward-facing planes that bound the body's centre while it is on the flat face with this normal. Returns
/// their number.
int face_borders(const ConvexPiece *piece, BodyShape body, LobVec3 normal, LobPlane borders[MAX_BORDERS]);

#endif
