/// What a PieceGrid keeps of a piece: enough to tell quickly that a sphere misses it.
#ifndef PHYSICS_COLLIDERS_GRID_ITEM_H
#define PHYSICS_COLLIDERS_GRID_ITEM_H

#include "physics/colliders/collider_tree.h"

typedef enum ItemKind {
    ITEM_TRIANGLE, ///< This and a plane are *facets*, if they stand still and stop things from any side.
    ITEM_PLANE,
    ITEM_PIECE, ///< Any other piece of a collider.
    ITEM_WHOLE, ///< A collider that spins, is a hull, or has too many pieces.
} ItemKind;

typedef struct GridItem {
    /// Throughout the slice it is within these bounds, and from `low` to `high` along `axis`.
    LobBounds bounds;
    LobVec3 axis; ///< A unit vector that does not point down.
    double low, high;
    const Collider *collider;
    uint32_t number; ///< The piece's.
    ItemKind kind;
    Triangle triangle; ///< A facet's, with `axis` at its front. A plane has just the point `a`.
} GridItem;

/// For a slice of `duration` seconds.
GridItem piece_item(const ColliderPiece *piece, double duration);
GridItem whole_item(const Collider *collider, double duration);

#endif
