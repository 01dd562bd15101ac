/// Finds the rectangle of a tile map's cells that may be in view, in a time that does not depend on the map's size.
#include "base/elementary/real.h"
#include "render/project/tile_outline.h"

enum { FRUSTUM_SIDES = 6, LIMITS = FRUSTUM_SIDES + 4 };

/// The points for which `slope` . (x, y) + `offset` is not negative.
typedef struct HalfPlane {
    double slope[2], offset;
} HalfPlane;

typedef struct Interval {
    double min, max;
} Interval;

/// Where the centre of a cell must lie for its tile to reach the points in eye space at which `normal` . point +
/// `offset` is not negative.
static HalfPlane limit_of(const LobMatrix *to_eye, LobVec3 reach, LobVec3 normal, double offset) {
    double row[4];
    for (int i = 0; i < 4; i++)
        row[i] = lob_vec3_dot(normal, lob_vec3(to_eye->m[0][i], to_eye->m[1][i], to_eye->m[2][i]));
    double support = fabs(row[0]) * reach.x + fabs(row[1]) * reach.y + fabs(row[2]) * reach.z;
    return (HalfPlane){{row[0], row[1]}, row[3] + offset + support};
}

/// Keeps the values of t for which `slope` t + `offset` is not negative.
static void narrow(Interval *interval, double slope, double offset) {
    if (slope > 0) interval->min = real_max(interval->min, -offset / slope);
    else if (slope < 0) interval->max = real_min(interval->max, -offset / slope);
    else if (offset < 0) interval->max = -INFINITY;
}

/// The extent along one axis of what the half-planes share, by Fourier-Motzkin elimination of the other axis.
static Interval extent_along(const HalfPlane limits[LIMITS], int axis) {
    Interval extent = {-INFINITY, INFINITY};
    for (const HalfPlane *a = limits; a < limits + LIMITS; a++) {
        double rise = a->slope[1 - axis];
        if (rise == 0) narrow(&extent, a->slope[axis], a->offset);
        for (const HalfPlane *b = limits; b < limits + LIMITS && rise > 0; b++) {
            double fall = -b->slope[1 - axis];
            if (fall > 0)
                narrow(&extent, a->slope[axis] * fall + b->slope[axis] * rise, a->offset * fall + b->offset * rise);
        }
    }
    return extent;
}

TileWindow find_visible_cells(const DrawnTiles *drawn, const Projection *projection, double margin) {
    TileWindow window = {drawn, lob_tiles_get(drawn->tiles)};
    LobMatrix to_eye = lob_matrix_mul(&projection->view, &drawn->at);
    double columns = (double)window.map.columns, rows = (double)window.map.rows, focal = projection->focal;
    double spread = projection->is_ortho ? 0 : 1, width = 1 - spread;
    LobVec2 half = {projection->center.x + margin, projection->center.y + margin};
    HalfPlane limits[LIMITS] = {limit_of(&to_eye, drawn->reach, lob_vec3(focal, 0, -half.x * spread), half.x * width),
                                limit_of(&to_eye, drawn->reach, lob_vec3(-focal, 0, -half.x * spread), half.x * width),
                                limit_of(&to_eye, drawn->reach, lob_vec3(0, focal, -half.y * spread), half.y * width),
                                limit_of(&to_eye, drawn->reach, lob_vec3(0, -focal, -half.y * spread), half.y * width),
                                limit_of(&to_eye, drawn->reach, lob_vec3(0, 0, -1), -projection->near),
                                limit_of(&to_eye, drawn->reach, lob_vec3(0, 0, 1), projection->far),
                                {{1, 0}, 0},
                                {{-1, 0}, columns},
                                {{0, 1}, 0},
                                {{0, -1}, rows}};
    Interval x = extent_along(limits, 0), y = extent_along(limits, 1);
    window.min = (Cell){(int)clamped(floor(x.min), 0, columns), (int)clamped(floor(y.min), 0, rows)};
    window.max = (Cell){(int)clamped(floor(x.max), -1, columns - 1), (int)clamped(floor(y.max), -1, rows - 1)};
    return window;
}
