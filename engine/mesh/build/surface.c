/// The surface builder: a smooth grid through the caller's points.
#include "mesh/build/grid.h"

typedef struct Surface {
    const LobVec3 *points;
    int columns, rows;
} Surface;

static GridPoint surface_point(const void *data, int column, int row) {
    const Surface *surface = data;
    return (GridPoint){surface->points[row * (surface->columns + 1) + column],
                       .uv = {(double)column / surface->columns, (double)row / surface->rows}};
}

LobMesh *lob_mesh_surface(const LobContext *context, const LobVec3 *points, const int segments[2], LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft.smooth = true;
    for (int axis = 0; axis < 2; axis++) draft_check_count(&draft, "segments", segments[axis], 1);
    draft_add_grid(&draft, segments[0], segments[1], surface_point, &(Surface){points, segments[0], segments[1]});
    return draft_finish(&draft);
}
