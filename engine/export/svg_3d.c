/// Writes the 3D passes. SVG has no depth test, so surfaces are sorted from far to near (the painter's algorithm), and
/// lines are cut where the canvas's depth buffers hide them.
#include "base/context.h"
#include "base/error.h"
#include "export/svg_writer.h"

#include <stdlib.h>

/// A line's opacity is rounded to OPACITY_STEPS levels, so that the pieces of a fading line can be joined. MAX_PROBES
/// limits the depth tests along one side of a triangle.
enum { OPACITY_STEPS = 20, MAX_PROBES = 100 };
/// In radians. Consecutive lines that turn by less than this are written as one.
static const double MAX_JOIN_ANGLE = 1e-4;
/// A plain triangle is clipped this many units outside the picture. Viewers misdraw coordinates in the millions.
static const double GUARD_BAND = 10000;
/// Of a triangle that is clipped on four sides.
enum { MAX_GUARDED_VERTICES = 7 };

struct Surface {
    double farthest, middle;
    size_t order;
    bool is_disc;
    union {
        ScreenTriangle triangle;
        ScreenDisc disc;
    };
};

static float visibility_at(const Svg *svg, ScreenPoint point, HiddenMode hidden) {
    int x = (int)clamped(point.x * svg->scale, 0, svg->raster->width - 1);
    int y = (int)clamped(point.y * svg->scale, 0, svg->raster->height - 1);
    return raster_visibility(svg->raster, x, y, (float)point.reversed_z, hidden);
}

static void queue_surface(Svg *svg, Surface surface) {
    surface.order = svg->surface_count;
    if (!svg_count_element(svg)) return;
    if (memory_reserve(NULL, &svg->surfaces, &svg->surface_capacity, svg->surface_count + 1, sizeof surface))
        svg->surfaces[svg->surface_count++] = surface;
    else svg->projector.failed = !error_no_memory(svg->projector.error);
}

/// Depth-tests the triangle every few units. Omitting wholly hidden triangles removes most errors of the depth sort.
static bool is_visible(const Svg *svg, ScreenPoint a, ScreenPoint b, ScreenPoint c) {
    if (!svg->raster) return true;
    double span = greater(hypot(b.x - a.x, b.y - a.y), hypot(c.x - a.x, c.y - a.y));
    int probes = (int)clamped(span / 2, 2, MAX_PROBES);
    for (int i = 0; i < probes; i++)
        for (int j = 0; i + j < probes; j++) {
            double u = (i + 1.0 / 3) / probes, v = (j + 1.0 / 3) / probes, w = 1 - u - v;
            ScreenPoint point = {a.x * w + b.x * u + c.x * v, a.y * w + b.y * u + c.y * v,
                                 a.reversed_z * w + b.reversed_z * u + c.reversed_z * v};
            if (visibility_at(svg, point, HIDDEN_DEFAULT) > 0) return true;
        }
    return false;
}

/// Keeps the part of a convex polygon where `normal` . point <= `limit` (Sutherland and Hodgman). Returns its count.
static int clip_to_side(ScreenPoint points[MAX_GUARDED_VERTICES], int count, LobVec2 normal, double limit) {
    ScreenPoint kept[2 * MAX_GUARDED_VERTICES];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        ScreenPoint a = points[i], b = points[(i + 1) % count];
        double a_over = a.x * normal.x + a.y * normal.y - limit, b_over = b.x * normal.x + b.y * normal.y - limit;
        if (a_over <= 0) kept[kept_count++] = a;
        if ((a_over <= 0) == (b_over <= 0)) continue;
        double t = a_over / (a_over - b_over);
        kept[kept_count++] = (ScreenPoint){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t,
                                           a.reversed_z + (b.reversed_z - a.reversed_z) * t};
    }
    // Rounding can make a sliver cross the side more than twice.
    if (kept_count > MAX_GUARDED_VERTICES) kept_count = MAX_GUARDED_VERTICES;
    for (int i = 0; i < kept_count; i++) points[i] = kept[i];
    return kept_count;
}

static void queue_triangle(Projector *self, const ScreenTriangle *triangle) {
    ScreenPoint a = triangle->corners[0].point, b = triangle->corners[1].point, c = triangle->corners[2].point;
    Surface surface = {lesser(a.reversed_z, lesser(b.reversed_z, c.reversed_z)),
                       (a.reversed_z + b.reversed_z + c.reversed_z) / 3, .triangle = *triangle};
    ScreenPoint fan[MAX_GUARDED_VERTICES] = {a, b, c};
    int count = 3;
    if (!triangle->texture) {
        LobVec2 size = lob_vec2_scale(self->projection.center, 2);
        count = clip_to_side(fan, count, lob_vec2(-1, 0), GUARD_BAND);
        count = clip_to_side(fan, count, lob_vec2(0, -1), GUARD_BAND);
        count = clip_to_side(fan, count, lob_vec2(1, 0), size.x + GUARD_BAND);
        count = clip_to_side(fan, count, lob_vec2(0, 1), size.y + GUARD_BAND);
    }
    for (int i = 2; i < count; i++) {
        ScreenVertex *corners = surface.triangle.corners;
        corners[0].point = fan[0];
        corners[1].point = fan[i - 1];
        corners[2].point = fan[i];
        if (is_visible((Svg *)self, fan[0], fan[i - 1], fan[i])) queue_surface((Svg *)self, surface);
    }
}

static void queue_disc(Projector *self, const ScreenDisc *disc) {
    queue_surface((Svg *)self,
                  (Surface){disc->center.reversed_z, disc->center.reversed_z, .is_disc = true, .disc = *disc});
}

static int farthest_first(const void *first, const void *second) {
    const Surface *a = first, *b = second;
    if (a->farthest != b->farthest) return a->farthest < b->farthest ? -1 : 1;
    if (a->middle != b->middle) return a->middle < b->middle ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void write_disc(Svg *svg, const ScreenDisc *disc) {
    double outline = lesser(disc->outline_width, disc->radius);
    fprintf(svg->file, "<circle cx=\"%.12g\" cy=\"%.12g\" r=\"%.12g\"", svg_number(disc->center.x),
            svg_number(disc->center.y), svg_number(disc->radius - outline / 2));
    svg_end_shape(svg, disc->color, disc->outline_color, outline);
}

static void write_surfaces(Svg *svg) {
    if (svg->surface_count > 0) qsort(svg->surfaces, svg->surface_count, sizeof *svg->surfaces, farthest_first);
    svg->elements -= svg->surface_count;
    for (size_t i = 0; i < svg->surface_count; i++) {
        if (svg->surfaces[i].is_disc) write_disc(svg, &svg->surfaces[i].disc);
        else svg_write_triangle(svg, &svg->surfaces[i].triangle);
    }
}

static bool is_same_style(LineStyle a, LineStyle b) {
    return a.color == b.color && a.width == b.width;
}

static void switch_group(Svg *svg, LineStyle style) {
    if (is_same_style(svg->group, style)) return;
    if (svg->group.width > 0) fputs("</g>\n", svg->file);
    svg->group = style;
    if (style.width == 0) return;
    fputs("<g", svg->file);
    svg_write_color(svg, "stroke", style.color);
    fprintf(svg->file, " stroke-width=\"%.4g\">\n", style.width);
}

/// Writes the pending line, if any. The intensity of its first end is its opacity.
static void write_line(Svg *svg) {
    const ScreenLine *line = &svg->line;
    if (!svg->has_line || !svg_count_element(svg) || !svg->file) return;
    switch_group(svg, line->style);
    fprintf(svg->file, "<line x1=\"%.12g\" y1=\"%.12g\" x2=\"%.12g\" y2=\"%.12g\"", svg_number(line->a.x),
            svg_number(line->a.y), svg_number(line->b.x), svg_number(line->b.y));
    if (line->a.intensity < 1) fprintf(svg->file, " opacity=\"%.2g\"", line->a.intensity);
    fputs("/>\n", svg->file);
}

static bool continues(const ScreenLine *line, const ScreenLine *next) {
    if (!is_same_style(line->style, next->style) || line->a.intensity != next->a.intensity) return false;
    LobVec2 before = {line->b.x - line->a.x, line->b.y - line->a.y};
    LobVec2 after = {next->b.x - next->a.x, next->b.y - next->a.y};
    return line->b.x == next->a.x && line->b.y == next->a.y &&
           fabs(lob_vec2_cross(before, after)) < MAX_JOIN_ANGLE * lob_vec2_dot(before, after);
}

static LineEnd end_at(const ScreenLine *line, float t) {
    LineEnd a = line->a, b = line->b;
    return (LineEnd){a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t, a.reversed_z * (1 - t) + b.reversed_z * t};
}

static void add_piece(Svg *svg, const ScreenLine *line, float from, float to, float visibility) {
    ScreenLine piece = {end_at(line, from), end_at(line, to), line->style};
    // Intensity is linear in light, but opacity blends sRGB values.
    double intensity = visibility * (line->a.intensity + line->b.intensity) / 2;
    piece.a.intensity = (float)(round(pow(intensity, 0.6) * OPACITY_STEPS) / OPACITY_STEPS);
    if (piece.a.intensity == 0) return;
    if (svg->has_line && continues(&svg->line, &piece)) {
        svg->line.b = piece.b;
        return;
    }
    write_line(svg);
    svg->line = piece;
    svg->has_line = true;
}

static void draw_line(Projector *self, const ScreenLine *line) {
    add_piece((Svg *)self, line, 0, 1, 1);
}

static void draw_depth_tested_line(Projector *self, const ScreenLine *line) {
    Svg *svg = (Svg *)self;
    int steps = (int)(hypotf(line->b.x - line->a.x, line->b.y - line->a.y) * svg->scale) + 1, start = 0;
    float shown = 0;
    for (int i = 0; i < steps; i++) {
        LineEnd end = end_at(line, ((float)i + 0.5f) / (float)steps);
        float visibility = visibility_at(svg, (ScreenPoint){end.x, end.y, end.reversed_z}, line->style.hidden);
        if (visibility == shown) continue;
        if (i > 0) add_piece(svg, line, (float)start / (float)steps, (float)i / (float)steps, shown);
        start = i;
        shown = visibility;
    }
    add_piece(svg, line, (float)start / (float)steps, 1, shown);
}

/// Counts the lines without writing them. That is much quicker, so too many lines are refused early.
static bool lines_fit(const Svg *svg, const DrawList *list) {
    Svg counter = *svg;
    counter.file = NULL;
    return project_pass(&counter.projector, list, PASS_LINES);
}

bool svg_write_3d(Svg *svg, const DrawList *list) {
    Projector *projector = &svg->projector;
    projector->draw_line = svg->raster ? draw_depth_tested_line : draw_line;
    projector->draw_triangle = queue_triangle;
    projector->draw_disc = queue_disc;
    if (!project_pass(projector, list, PASS_OPAQUE) || !project_pass(projector, list, PASS_DISCS) ||
        !project_pass(projector, list, PASS_TRANSLUCENT) || !lines_fit(svg, list))
        return false;
    write_surfaces(svg);
    if (!project_pass(projector, list, PASS_LINES)) return false;
    write_line(svg);
    switch_group(svg, (LineStyle){0});
    return !projector->failed;
}
