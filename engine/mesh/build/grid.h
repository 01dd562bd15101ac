/// Grids of quads, from which most builders make their surfaces.
#ifndef MESH_BUILD_GRID_H
#define MESH_BUILD_GRID_H

#include "mesh/draft.h"

/// Cosine and sine, exact at the quarter turns.
LobVec2 unit_circle_point(double angle);

typedef struct GridPoint {
    LobVec3 position, normal;
    LobVec2 uv;
} GridPoint;

typedef GridPoint GridFunction(const void *data, int column, int row);

/// Quads between the points from (0, 0) to (columns, rows). From the front, columns run right and rows up.
void draft_add_grid(MeshDraft *draft, int columns, int rows, GridFunction *point_at, const void *data);
/// A flat face that closes the first or the last row of a grid whose columns go all the way round.
void draft_add_cap(MeshDraft *draft, int columns, int row, GridFunction *point_at, const void *data);

#endif
