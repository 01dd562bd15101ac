/// Grid lines fade as they crowd together on the picture, before they can shimmer.
#include "render/project/projector.h"

enum { PIECES = 12, CELLS_PER_MAJOR = 5 };
static const double MINOR_STRENGTH = 0.45;
/// The gaps between neighbouring lines, in units, at which they are gone and at which they are whole.
static const double GONE_GAP = 2.5, WHOLE_GAP = 28;

typedef struct GridLine {
    LobVec3 middle, along, across; ///< In eye space; the last two are a cell's sides.
    bool is_major;
} GridLine;

/// How a small step from `point` looks on the picture, in units.
static LobVec2 step_on_picture(const Lens *lens, LobVec3 point, LobVec3 step) {
    double shrink = lens_shrink(lens, point), spread = lens->is_ortho ? 0 : step.z * shrink;
    LobVec2 seen = {step.x + point.x * spread, step.y + point.y * spread};
    return lob_vec2_scale(seen, lens->focal * shrink / lens->scale);
}

static double presence(double gap) {
    double t = clamped((gap - GONE_GAP) / (WHOLE_GAP - GONE_GAP), 0, 1);
    return t * t * (3 - 2 * t);
}

static float strength_at(const Lens *lens, const GridLine *line, LobVec3 point) {
    LobVec2 along = step_on_picture(lens, point, line->along), across = step_on_picture(lens, point, line->across);
    double gap = fabs(lob_vec2_cross(along, across)) / sqrt(lob_vec2_dot(along, along));
    double minor = MINOR_STRENGTH * presence(gap);
    return (float)(line->is_major ? minor + (1 - MINOR_STRENGTH) * presence(gap * CELLS_PER_MAJOR / 2) : minor);
}

static LobVec3 eye_point(const Lens *lens, StrokeEnd a, StrokeEnd b, float t, StrokeEnd *end) {
    *end = (StrokeEnd){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.nearness * (1 - t) + b.nearness * t};
    double z = lens->is_ortho ? end->nearness : -1 / end->nearness, zoom = lens->focal * (lens->is_ortho ? 1 : -1 / z);
    return lob_vec3((end->x - lens->center.x) / zoom, (lens->center.y - end->y) / zoom, z);
}

static void project_line(Projector *projector, const GridLine *line, double reach) {
    const Lens *lens = &projector->lens;
    Stroke whole = {.pen = projector->pen}, piece = whole;
    LobVec3 half = lob_vec3_scale(line->along, reach);
    if (!lens_stroke(lens, lob_vec3_sub(line->middle, half), lob_vec3_add(line->middle, half), &whole)) return;
    for (int i = 0; i <= PIECES; i++) {
        piece.a = piece.b;
        LobVec3 point = eye_point(lens, whole.a, whole.b, (float)i / PIECES, &piece.b);
        piece.b.strength = strength_at(lens, line, point);
        if (i > 0 && piece.a.strength + piece.b.strength > 0) projector->take_stroke(projector, &piece);
    }
}

void project_grid(Projector *projector, const GridCommand *grid) {
    const LobMatrix *view = &projector->lens.view;
    LobVec3 center = moved_point(view, grid->center);
    int last = (int)(grid->reach + 1e-9);
    for (int axis = 0; axis < 2; axis++) {
        LobVec3 along = lob_mat4_direction(view, grid->steps[axis]);
        LobVec3 across = lob_mat4_direction(view, grid->steps[1 - axis]);
        for (int i = -last; i <= last && !projector->failed; i++) {
            GridLine line = {lob_vec3_add_scaled(center, across, i), along, across, i % CELLS_PER_MAJOR == 0};
            project_line(projector, &line, grid->reach);
        }
    }
}
