/// The outline of a tile map: the sides of its tiles that no neighbour covers, joined into straight runs.
/// Lengths are in cells, from the map's bottom left corner.
#ifndef RENDER_PROJECT_TILE_OUTLINE_H
#define RENDER_PROJECT_TILE_OUTLINE_H

#include "render/project/projection.h"

/// Unlike a row, `y` counts from the bottom.
typedef struct Cell {
    int x, y;
} Cell;

/// The cells of a map that may be in view.
typedef struct TileWindow {
    const DrawnTiles *drawn;
    LobTilesDef map;
    Cell min, max; ///< Inclusive, and within the map.
} TileWindow;

/// Counter-clockwise. The top is the side that may slope.
typedef enum TileSide { SIDE_BOTTOM, SIDE_RIGHT, SIDE_TOP, SIDE_LEFT, SIDE_COUNT } TileSide;

/// A straight part of the outline, with the tiles on its left.
typedef struct TileRun {
    LobVec2 from, to;
    bool starts_at_corner; ///< False if it goes straight on from tiles that are not drawn, or are out of view.
} TileRun;

/// The window is empty if no tile comes within `margin` pixels of the screen.
TileWindow find_visible_cells(const DrawnTiles *drawn, const Projection *projection, double margin);
/// NULL for an empty cell, and outside the map.
const TileEntry *tile_at(const TileWindow *window, Cell cell);
/// Finds the run that starts on a side of a cell, whose tile is a block or a ledge. False if none starts there. A run
/// is cut short where it leaves the window.
bool find_tile_run(const TileWindow *window, Cell cell, const TileEntry *tile, TileSide side, TileRun *run);

#endif
