/// Projects a grid. Its lines fade as they converge on the screen, before they can alias.
#include "render/project/projector.h"

enum { PIECES = 12, CELLS_PER_MAJOR = 5 };
static const double MINOR_INTENSITY = 0.45;
/// The gaps between neighbouring lines, in units, at which a line has faded out and at which it has full intensity.
static const double FADED_GAP = 2.5, FULL_GAP = 28;
/// In cells. Keeps the outermost lines when rounding leaves `half_cells` just under a whole number.
static const double CELL_TOLERANCE = 1e-9;

typedef struct GridLine {
    Projector *projector;
    LobVec3 middle, along, across; ///< In eye space. `along` and `across` are the sides of a cell.
    bool is_major;
} GridLine;

/// Smoothstep from 0 at FADED_GAP to 1 at FULL_GAP.
static double fade(double gap) {
    double t = clamped((gap - FADED_GAP) / (FULL_GAP - FADED_GAP), 0, 1);
    return t * t * (3 - 2 * t);
}

static float intensity_at(const Projection *projection, const GridLine *line, LobVec3 point) {
    LobVec2 along = project_step(projection, point, line->along),
            across = project_step(projection, point, line->across);
    double gap = fabs(lob_vec2_cross(along, across)) / sqrt(lob_vec2_dot(along, along));
    double minor = MINOR_INTENSITY * fade(gap);
    return (float)(line->is_major ? minor + (1 - MINOR_INTENSITY) * fade(gap * CELLS_PER_MAJOR / 2) : minor);
}

/// Sets `end` to the screen point a fraction `t` of the way from `a` to `b`, and returns that point in eye space.
static LobVec3 unproject_along(const Projection *projection, LineEnd a, LineEnd b, float t, LineEnd *end) {
    *end = (LineEnd){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.reversed_z * (1 - t) + b.reversed_z * t};
    double z = projection->is_ortho ? end->reversed_z : -1 / end->reversed_z,
           zoom = projection->focal * (projection->is_ortho ? 1 : -1 / z);
    return lob_vec3((end->x - projection->center.x) / zoom, (projection->center.y - end->y) / zoom, z);
}

/// Draws a part of the line, in pieces that each fade evenly.
static void emit_faded(const GridLine *line, const ScreenLine *part, int pieces) {
    const Projection *projection = &line->projector->projection;
    ScreenLine piece = {.style = part->style};
    for (int i = 0; i <= pieces; i++) {
        piece.a = piece.b;
        LobVec3 point = unproject_along(projection, part->a, part->b, (float)i / (float)pieces, &piece.b);
        piece.b.intensity = intensity_at(projection, line, point);
        if (i > 0 && piece.a.intensity + piece.b.intensity > 0) line->projector->draw_line(line->projector, &piece);
    }
}

static void emit_faded_dash(void *line, const ScreenLine *dash) {
    emit_faded(line, dash, 1);
}

static void emit_grid_line(GridLine *line, double half_cells) {
    const Projector *projector = line->projector;
    LobVec3 half = lob_vec3_scale(line->along, half_cells);
    LobVec3 from = lob_vec3_sub(line->middle, half), to = lob_vec3_add(line->middle, half);
    ScreenLine whole = {.style = projector->line_style};
    if (is_dashed(projector->dash)) {
        Pen pen = projector_pen(line->projector);
        pen.draw = emit_faded_dash;
        pen.data = line;
        pen_segment(&pen, &projector->projection, from, to, NULL);
    } else if (project_line(&projector->projection, from, to, &whole)) {
        emit_faded(line, &whole, PIECES);
    }
}

void project_grid(Projector *projector, const GridCommand *grid) {
    const LobMatrix *view = &projector->projection.view;
    LobVec3 center = transform_point(view, grid->center);
    int last = (int)(grid->half_cells + CELL_TOLERANCE);
    for (int axis = 0; axis < 2; axis++) {
        LobVec3 along = lob_mat4_direction(view, grid->steps[axis]);
        LobVec3 across = lob_mat4_direction(view, grid->steps[1 - axis]);
        for (int i = -last; i <= last && !projector->failed; i++) {
            GridLine line = {projector, lob_vec3_add_scaled(center, across, i), along, across,
                             i % CELLS_PER_MAJOR == 0};
            emit_grid_line(&line, grid->half_cells);
        }
    }
}
