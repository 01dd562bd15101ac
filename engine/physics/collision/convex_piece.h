/// The convex pieces that every shape is made of, placed in some space.
#ifndef PHYSICS_COLLISION_CONVEX_PIECE_H
#define PHYSICS_COLLISION_CONVEX_PIECE_H

#include "physics/flight/rotation.h"
#include "shapes/hull.h"

/// A sphere is a capsule whose core has no length.
typedef enum PieceKind { PIECE_PLANE, PIECE_CAPSULE, PIECE_BOX, PIECE_TRIANGLE, PIECE_HULL } PieceKind;

/// Everything within `radius` of a *core*.
typedef struct ConvexPiece {
    PieceKind kind;
    double radius; ///< 0, but for a capsule.
    union {
        LobPlane plane;
        Segment core;
        Triangle triangle;
        struct {
            LobVec3 center; ///< A box's; for a hull, the origin of its own space.
            union {
                LobVec3 half;
                const LobHull *hull;
            };
            Basis basis;
        };
    };
    /// The linear tolerance, in metres. An impact counts only if the overlap would get this deep, so that a body slides
    /// smoothly over the seam between two pieces.
    double tolerance;
} ConvexPiece;

static inline bool is_sphere(const ConvexPiece *piece) {
    return piece->kind == PIECE_CAPSULE && lob_vec3_equal(piece->core.a, piece->core.b);
}

/// These place a shape that is not a mesh, or a triangle, and leave `tolerance` alone.
void place_shape(ConvexPiece *piece, const LobShape *shape, const Frame *frame);
void place_triangle(ConvexPiece *piece, const Triangle *triangle, LobQuat rotation);
/// In a flat world, a mesh's triangle stands for the upright wall on its side from `a` to `b`: a box with no thickness.
void place_wall(ConvexPiece *piece, const Triangle *triangle, LobQuat rotation);
void shift_piece(ConvexPiece *piece, LobVec3 offset);

// The rest are for any piece but a plane.

/// The point of the core that lies farthest along `direction`.
LobVec3 piece_support(const ConvexPiece *piece, LobVec3 direction);
/// A point well inside.
LobVec3 piece_center(const ConvexPiece *piece);
/// The radius of a sphere about `piece_center` that fits inside.
double piece_inner_radius(const ConvexPiece *piece);
/// The greatest distance from `point` to the core.
double piece_reach(const ConvexPiece *piece, LobVec3 point);
LobBounds piece_bounds(const ConvexPiece *piece);

enum { MAX_FACE_VERTICES = 32 };

/// A polygon, counter-clockwise about `normal`; or a capsule's core, with a zero normal.
typedef struct Face {
    LobVec3 normal;
    int count;
    LobVec3 vertices[MAX_FACE_VERTICES];
} Face;

static inline bool has_corners(const ConvexPiece *piece) {
    return piece->kind != PIECE_PLANE && piece->kind != PIECE_CAPSULE;
}

/// The face of the core that looks most along `direction`. One with too many vertices gives an even sample of them.
void piece_face(const ConvexPiece *piece, LobVec3 direction, Face *face);

#endif
