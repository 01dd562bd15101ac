#include "mesh/build/grid.h"

#include "base/context.h"

#include <float.h>

/// A sine or cosine below this is the rounding error of a multiple of pi / 2.
static const double ZERO_TOLERANCE = 4 * DBL_EPSILON;

LobVec2 unit_circle_point(double angle) {
    LobVec2 point = lob_vec2_polar(1, angle);
    return lob_vec2(fabs(point.x) < ZERO_TOLERANCE ? 0 : point.x, fabs(point.y) < ZERO_TOLERANCE ? 0 : point.y);
}

/// Adds one row's vertices to the draft, and writes a corner for each.
static void add_grid_row(MeshDraft *draft, LobCorner *corners, int columns, int row, GridFunction *point_at,
                         const void *data) {
    for (int column = 0; column <= columns; column++) {
        GridPoint point = point_at(data, column, row);
        corners[column] = (LobCorner){draft_add_vertex(draft, point.position), point.normal, point.uv};
    }
}

void draft_add_grid(MeshDraft *draft, int columns, int rows, GridFunction *point_at, const void *data) {
    if (!draft_check_triangles(draft, 2.0 * columns * rows)) return;
    size_t width = (size_t)columns + 1;
    LobCorner *two_rows = memory_allocate(&draft->scratch, 2 * width, sizeof *two_rows);
    for (int row = 0; row <= rows && draft_check_memory(draft, two_rows); row++) {
        LobCorner *above = two_rows + row % 2 * width, *below = two_rows + (row + 1) % 2 * width;
        add_grid_row(draft, above, columns, row, point_at, data);
        for (int i = 0; row > 0 && i < columns; i++)
            draft_add_face(draft, (LobCorner[]){below[i], below[i + 1], above[i + 1], above[i]}, 4);
    }
    memory_free(&draft->scratch, two_rows, 2 * width, sizeof *two_rows);
}

void draft_add_cap(MeshDraft *draft, int columns, int row, GridFunction *point_at, const void *data) {
    for (int i = 0; i < columns && !draft->failed; i++) {
        int column = row > 0 ? i : columns - 1 - i;
        LobVec2 around = unit_circle_point(2 * LOB_PI * column / columns);
        LobVec2 uv = {0.5 - around.x / 2, 0.5 + (row > 0 ? -around.y : around.y) / 2};
        draft_add_corner(draft, (LobCorner){draft_add_vertex(draft, point_at(data, column, row).position), .uv = uv});
    }
    draft_close_face(draft);
}
