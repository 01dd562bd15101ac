/// The convex pieces of a shape that is repeated over a tile map. Boxes that abut in a row make one piece, so that
/// there is no seam in what a query sees of a floor.
#ifndef PHYSICS_TILES_TILE_PIECES_H
#define PHYSICS_TILES_TILE_PIECES_H

#include "physics/collision/shape_pieces.h"
#include "physics/tiles/tile_map.h"

typedef struct TiledShape {
    TurnedShape tile; ///< The rotation turns the whole map.
    const LobTilesDef *map;
    uint32_t sign;
    bool apart; ///< Each tile gives pieces of its own, though it abuts another.
} TiledShape;

/// A piece's number is its first cell times this, plus its triangle or the number of its other cells.
enum { NUMBERS_IN_CELL = 256 };

/// As `find_shape_pieces`. A piece's number names its cell, and its length or its triangle.
void find_tile_pieces(const TiledShape *shape, const BoxCast *cast, const double *limit, ConvexPiece *piece,
                      ShapePieceCallback *callback, void *data);
/// The piece that came with this number. False if the map no longer has it.
bool find_tile_piece(const TiledShape *shape, uint32_t number, ConvexPiece *piece);

/// The index of the cell, with the sign, whose centre is nearest to a point on its tile.
size_t cell_at(const TiledShape *shape, LobVec3 point);

#endif
