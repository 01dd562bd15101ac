/// Turns a picture into the lines that show in it. This file has the 3D passes, and `overlay.c` the rest.
#include "export/plotter/tracer.h"

#include "base/error.h"
#include "export/visibility/visible_lines.h"

enum { MAX_ARC_SIDES = 4096, SHADE_STEP = 0x33 };
/// In millimetres: how far a circle's polygon may stray from it.
static const double FLATNESS = 0.01;
/// A line that fades, as a grid's does, stops where its intensity falls to this.
static const double MIN_INTENSITY = 0.1;

static void check_tracer(Tracer *tracer) {
    Projector *projector = &tracer->projector;
    if (projector->failed) return;
    if (tracer->arena->failed) error_no_memory(projector->error);
    else if (tracer->lines->count > MAX_PLOT_LINES)
        error_set(projector->error, "a plot may have at most %d lines", MAX_PLOT_LINES);
    else if (surfaces_check(&tracer->scene) && surfaces_check(&tracer->covers)) return;
    projector->failed = true;
}

static LobVec2 on_page(const Tracer *tracer, LobVec2 point) {
    return lob_vec2_add(tracer->page.origin, lob_vec2_scale(point, tracer->page.scale));
}

/// A line that only touches the frame from outside is left out, so that it makes no dot.
static bool clip_to_frame(LobVec2 size, LobVec2 *a, LobVec2 *b) {
    LobVec3 ends[2] = {{a->x, a->y, 0}, {b->x, b->y, 0}};
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        double limit = side % 2 == 0 ? 0 : axis == 0 ? size.x : size.y, outward = side % 2 == 0 ? -1 : 1, beyond[2];
        for (int i = 0; i < 2; i++) beyond[i] = (lob_vec3_component(ends[i], axis) - limit) * outward;
        if (beyond[0] <= 0 && beyond[1] <= 0) continue;
        if (!(beyond[0] < 0 || beyond[1] < 0)) return false;
        ends[beyond[0] < 0] = intersect_axis_plane(ends[0], ends[1], axis, limit);
    }
    *a = lob_vec2(clamped(ends[0].x, 0, size.x), clamped(ends[0].y, 0, size.y));
    *b = lob_vec2(clamped(ends[1].x, 0, size.x), clamped(ends[1].y, 0, size.y));
    return true;
}

void trace_line(Tracer *tracer, LobVec2 a, LobVec2 b, Argb color) {
    if (tracer->projector.failed || argb_alpha(color) == 0 || !clip_to_frame(tracer->view->size, &a, &b)) return;
    Intervals *parts = &tracer->uncovered_parts;
    find_line_parts(&tracer->covers, (Segment){{a.x, a.y, tracer->level}, {b.x, b.y, tracer->level}}, HIDDEN_HIDE, 1,
                    parts);
    a = on_page(tracer, a), b = on_page(tracer, b);
    for (size_t i = 0; i < parts->count; i++)
        LIST_ADD(tracer->arena, *tracer->lines,
                 (PenLine){{point_along(a, b, parts->items[i].from), point_along(a, b, parts->items[i].to)}, color});
    check_tracer(tracer);
}

void outline_box(Tracer *tracer, RoundedBox box) {
    static const LobVec2 CORNERS[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    int steps = (circle_side_count(box.radius * tracer->page.scale, FLATNESS, MAX_ARC_SIDES) + 3) / 4;
    tracer->outline.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        LobVec2 center = {box.center.x + CORNERS[corner].x * (box.half.x - box.radius),
                          box.center.y + CORNERS[corner].y * (box.half.y - box.radius)};
        for (int i = 0; i <= (box.radius > 0 ? steps : 0); i++)
            LIST_ADD(tracer->arena, tracer->outline,
                     lob_vec2_add(center, lob_vec2_polar(box.radius, (corner + (double)i / steps) * LOB_PI / 2)));
    }
}

Argb outline_color(const Tracer *tracer, Argb line, double width, Argb fill) {
    if (width > 0 && argb_alpha(line) > 0) return line;
    return fill == tracer->scene.background ? 0 : fill;
}

/// Traces what `scene_parts` has of the line within `range`.
static void trace_parts(Tracer *tracer, Segment line, Interval range, Argb color) {
    LobVec2 a = {line.a.x, line.a.y}, b = {line.b.x, line.b.y};
    for (size_t i = 0; i < tracer->scene_parts.count; i++) {
        Interval part = tracer->scene_parts.items[i];
        part = (Interval){greater(part.from, range.from), lesser(part.to, range.to)};
        if (!interval_is_empty(part))
            trace_line(tracer, point_along(a, b, part.from), point_along(a, b, part.to), color);
    }
    check_tracer(tracer);
}

Argb pen_color(Argb color, bool is_graded) {
    Argb rounded = color & 0xff000000;
    for (int shift = 0; shift < 24; shift += 8)
        rounded |= ((color >> shift & 255) + SHADE_STEP / 2) / SHADE_STEP * SHADE_STEP << shift;
    return is_graded ? rounded : color;
}

/// A pen cannot dim a line, so the dimmed parts are left out with the hidden ones.
static void take_line(Projector *self, const ScreenLine *line) {
    Tracer *tracer = (Tracer *)self;
    Interval bright =
        interval_clip((Interval){0, 1}, line->a.intensity - MIN_INTENSITY, line->b.intensity - MIN_INTENSITY);
    if (interval_is_empty(bright)) return;
    find_line_parts(&tracer->scene, segment_of(line), line->style.hidden, 1, &tracer->scene_parts);
    trace_parts(tracer, segment_of(line), bright, pen_color(line->style.color, line->style.is_graded));
}

static void trace_disc(Tracer *tracer, const Surface *surface) {
    const ScreenDisc *disc = &surface->disc;
    if (disc->has_dashed_ring) return;
    Argb color = outline_color(tracer, disc->outline_color, disc->outline_width, disc->color);
    outline_box(tracer, (RoundedBox){{disc->center.x, disc->center.y}, {disc->radius, disc->radius}, disc->radius});
    for (size_t i = 1; i < tracer->outline.count; i++) {
        LobVec2 a = tracer->outline.items[i - 1], b = tracer->outline.items[i];
        if (a.x == b.x && a.y == b.y) continue;
        Segment side = {{a.x, a.y, disc->center.reversed_z}, {b.x, b.y, disc->center.reversed_z}};
        find_rim_parts(&tracer->scene, surface, side, &tracer->scene_parts);
        trace_parts(tracer, side, (Interval){0, 1}, color);
    }
}

static bool trace_passes(Tracer *tracer, const DrawList *list) {
    surfaces_add_scene(&tracer->scene, list);
    if (!surfaces_index(&tracer->scene)) return false;
    add_covers(tracer, list);
    if (!surfaces_index(&tracer->covers)) return false;
    for (size_t i = 0; i < tracer->scene.all.count && !tracer->projector.failed; i++)
        if (tracer->scene.all.items[i].is_disc) trace_disc(tracer, &tracer->scene.all.items[i]);
    if (!project_pass(&tracer->projector, list, PASS_LINES)) return false;
    trace_overlay(tracer, list);
    check_tracer(tracer);
    return !tracer->projector.failed;
}

bool trace_picture(Arena *arena, const DrawList *list, const View *view, Page page, PenLines *lines, LobError *error) {
    Tracer tracer = {{projection_from_view(view, 1), take_line, .error = error}, arena, lines, view, page};
    tracer.scene = surfaces_new(list, view, error);
    tracer.covers = surfaces_new(list, view, error);
    bool ok = trace_passes(&tracer, list);
    surfaces_free(&tracer.scene);
    surfaces_free(&tracer.covers);
    return ok;
}
