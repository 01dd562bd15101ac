/// The grid of an isosurface, for code that takes its samples.
#ifndef MESH_BUILD_ISOSURFACE_H
#define MESH_BUILD_ISOSURFACE_H

#include <lob/modelling.h>

bool grid_check(LobGrid grid, LobError *error);

/// At so many cells from the start of an axis. It is exact at both ends.
static inline double grid_coordinate(const LobGrid *grid, int axis, double cells) {
    double fraction = cells / grid->cells[axis];
    return lob_vec3_component(grid->bounds.min, axis) * (1 - fraction) +
           lob_vec3_component(grid->bounds.max, axis) * fraction;
}

#endif
