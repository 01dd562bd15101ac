/// Grids of quads, from which most builders make their surfaces.
#ifndef MESH_BUILD_GRID_H
#define MESH_BUILD_GRID_H

#include "mesh/draft.h"

/// (cos, sin) of the angle, exact at the quarter turns.
LobVec2 unit_circle_point(double angle);

typedef struct GridPoint {
    LobVec3 position, normal;
    LobVec2 uv;
} GridPoint;

typedef GridPoint GridFunction(const void *data, int column, int row);

/// Adds quads between the points from (0, 0) to (columns, rows). Seen from the front, columns run right and rows up.
void draft_add_grid(MeshDraft *draft, int columns, int rows, GridFunction *point_at, const void *data);
/// Adds a flat face across the first or the last row of a grid whose columns form a closed loop.
void draft_add_cap(MeshDraft *draft, int columns, int row, GridFunction *point_at, const void *data);

#endif
