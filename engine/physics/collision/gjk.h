/// The distance between the cores of two convex pieces, by the Gilbert-Johnson-Keerthi algorithm.
#ifndef PHYSICS_COLLISION_GJK_H
#define PHYSICS_COLLISION_GJK_H

#include "physics/collision/convex_piece.h"

typedef struct CoreGap {
    LobVec3 gap;   ///< From the nearest point of `b` to that of `a`.
    LobVec3 point; ///< On `b`.
} CoreGap;

/// With `a` moved by `offset`. `guess` is any direction from `b` toward `a`. False if the cores overlap, or are too
/// close for `gap` to have a reliable direction.
bool gjk(const ConvexPiece *a, LobVec3 offset, const ConvexPiece *b, LobVec3 guess, CoreGap *result);

#endif
