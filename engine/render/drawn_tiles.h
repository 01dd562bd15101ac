/// A tile map as a draw command refers to it. Its cells are too many to copy every tick, so they are read from the map
/// when the list is rendered. Lengths are in cells.
#ifndef RENDER_DRAWN_TILES_H
#define RENDER_DRAWN_TILES_H

#include "render/placed_mesh.h"

#include <lob/tiles.h>

/// Lengths that differ by no more than this count as equal. It exceeds the detail that a hull drops.
#define TILE_TOLERANCE 1e-5

static inline bool is_same_length(double a, double b) {
    return fabs(a - b) <= TILE_TOLERANCE;
}

typedef enum TileKind {
    TILE_BLOCK, ///< Solid from the cell's bottom up to a straight top. Neighbouring blocks make one mass.
    TILE_LEDGE, ///< A block of which only the sides that face `one_way` show.
    TILE_SHAPE, ///< Any other shape, drawn whole in each cell.
} TileKind;

/// How the cells of one sign are drawn.
typedef struct TileEntry {
    uint32_t sign;
    TileKind kind;
    bool is_drawn;      ///< If not, it still covers the sides of its neighbours.
    double left, right; ///< The heights of the top's two ends.
    double half_depth;  ///< 0 for one face, in the map's plane.
    LobVec2 one_way;    ///< Of length 1 for a ledge, and else zero.
    PlacedMesh shape;   ///< For TILE_SHAPE, about the cell's centre.
} TileEntry;

typedef struct DrawnTiles {
    LobTiles *tiles;
    LobMatrix at;        ///< To the world, from cells counted from the map's bottom left corner.
    LobVec3 reach;       ///< How far a tile may extend from its cell's centre, along each axis.
    bool joins_entries;  ///< Whether blocks of different signs make one mass.
    size_t entry_count;  ///< At least 1.
    TileEntry entries[]; ///< In order of sign.
} DrawnTiles;

/// The entry for a tile of this shape, in cells of side `size`, if the shape is a block's. Else the kind is TILE_SHAPE,
/// and the caller fills in `shape`. `one_way` may be zero.
TileEntry tile_entry_of(const LobShape *shape, double size, LobVec3 one_way, bool is_flat);

#endif
