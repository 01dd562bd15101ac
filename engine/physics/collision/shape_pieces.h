/// The convex pieces of a shape that a swept box may touch.
#ifndef PHYSICS_COLLISION_SHAPE_PIECES_H
#define PHYSICS_COLLISION_SHAPE_PIECES_H

#include "physics/collision/convex_piece.h"
#include "physics/collision/dynamic_tree.h"
#include "physics/collision/null_index.h"

/// A shape that is turned about the origin, and how it is to be taken apart.
typedef struct TurnedShape {
    const LobShape *shape;
    LobQuat rotation;
    bool flat; ///< It is in a flat world.
    /// Without this, a hull gives its triangles; or, to a box that starts inside it, the plane of the nearest face.
    bool whole_hulls;
} TurnedShape;

/// `triangle` is NULL_INDEX unless the piece is one.
typedef void ShapePieceCallback(void *data, uint32_t triangle);

/// Puts each in `piece` in turn. `*limit` takes the place of the cast's own, and the callback may lower it.
void find_shape_pieces(const TurnedShape *shape, const BoxCast *cast, const double *limit, ConvexPiece *piece,
                       ShapePieceCallback *callback, void *data);
/// A cast that covers this one, in the space of a shape with this rotation.
BoxCast unturned_cast(const BoxCast *cast, LobQuat rotation);
/// The piece that came with this `triangle`. False if there is none.
bool find_shape_piece(const TurnedShape *shape, uint32_t triangle, ConvexPiece *piece);

#endif
