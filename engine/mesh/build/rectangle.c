#include "mesh/build/rectangle.h"

#include "mesh/build/grid.h"

/// From -0.5 to 0.5, and exactly symmetric: step `steps - i` gives the negative of step `i`.
static double centered_fraction(int step, int steps) {
    return (step - steps / 2.0) / steps;
}

static GridPoint rectangle_point(const void *data, int column, int row) {
    const Rectangle *rectangle = data;
    LobVec3 position =
        lob_vec3_add_scaled(rectangle->center, rectangle->across, centered_fraction(column, rectangle->columns));
    return (GridPoint){lob_vec3_add_scaled(position, rectangle->up, centered_fraction(row, rectangle->rows)),
                       rectangle->normal,
                       {(double)column / rectangle->columns, (double)row / rectangle->rows}};
}

void draft_add_rectangle(MeshDraft *draft, Rectangle rectangle) {
    draft_add_grid(draft, rectangle.columns, rectangle.rows, rectangle_point, &rectangle);
}
