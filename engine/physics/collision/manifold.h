/// Contact manifolds: the points at which two convex pieces touch or are near, found by clipping one's face against the
/// other's.
#ifndef PHYSICS_COLLISION_MANIFOLD_H
#define PHYSICS_COLLISION_MANIFOLD_H

#include "physics/collision/distance.h"

enum { MAX_MANIFOLD_POINTS = 4, MAX_CLIPPED_POINTS = 2 * MAX_FACE_VERTICES + 1 };

typedef struct ManifoldPoint {
    LobVec3 point;     ///< On `a`.
    double separation; ///< Negative when overlapping.
} ManifoldPoint;

typedef struct Manifold {
    LobVec3 normal; ///< From `b` to `a`.
    int count;
    ManifoldPoint points[MAX_CLIPPED_POINTS];
} Manifold;

/// The points at which the two faces that look along `normal` lie over each other. There are none if they share no more
/// than a strip `slop` wide, so that a box does not catch on the seam between two others.
void clip_faces(const ConvexPiece *a, const ConvexPiece *b, LobVec3 normal, double slop, Manifold *manifold);
/// The same along the separation's normal, with the nearest point too where clipping misses it.
void find_manifold(const ConvexPiece *a, const ConvexPiece *b, const Separation *separation, double slop,
                   Manifold *manifold);
/// Keeps at most MAX_MANIFOLD_POINTS: a deep one, and those that span the most area with it.
void reduce_manifold(Manifold *manifold);
/// Keeps one point, in the middle of those within `slop` of the deepest.
void merge_manifold(Manifold *manifold, double slop);

static inline double least_separation(const Manifold *manifold) {
    double least = INFINITY;
    for (int i = 0; i < manifold->count; i++) least = lesser(least, manifold->points[i].separation);
    return least;
}

#endif
