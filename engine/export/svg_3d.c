/// SVG has no depth. Surfaces are painted from far to near, and lines are cut where the canvas hides them.
#include "base/context.h"
#include "base/error.h"
#include "export/svg_writer.h"

#include <stdlib.h>

/// A line's opacity is rounded to so many steps, so that the pieces of one that fades can be joined.
enum { OPACITY_STEPS = 20, MOST_PROBES = 100 };

struct Surface {
    double farthest, middle;
    size_t order;
    bool is_disc;
    union {
        Facet facet;
        Disc disc;
    };
};

static float visibility_at(const Svg *svg, Spot spot, Hidden hidden) {
    int x = (int)clamped(spot.x * svg->scale, 0, svg->raster->width - 1);
    int y = (int)clamped(spot.y * svg->scale, 0, svg->raster->height - 1);
    return raster_visibility(svg->raster, x, y, (float)spot.nearness, hidden);
}

static void keep_surface(Svg *svg, Surface surface) {
    surface.order = svg->surface_count;
    if (!svg_admit(svg)) return;
    if (memory_reserve(NULL, &svg->surfaces, &svg->surface_capacity, svg->surface_count + 1, sizeof surface))
        svg->surfaces[svg->surface_count++] = surface;
    else svg->projector.failed = !error_no_memory(svg->projector.error);
}

/// Probes the facet every few units. Leaving out what is wholly hidden settles most doubts about order.
static bool is_seen(const Svg *svg, Spot a, Spot b, Spot c) {
    if (!svg->raster) return true;
    double span = greater(hypot(b.x - a.x, b.y - a.y), hypot(c.x - a.x, c.y - a.y));
    int probes = (int)clamped(span / 2, 2, MOST_PROBES);
    for (int i = 0; i < probes; i++)
        for (int j = 0; i + j < probes; j++) {
            double u = (i + 1.0 / 3) / probes, v = (j + 1.0 / 3) / probes, w = 1 - u - v;
            Spot spot = {a.x * w + b.x * u + c.x * v, a.y * w + b.y * u + c.y * v,
                         a.nearness * w + b.nearness * u + c.nearness * v};
            if (visibility_at(svg, spot, HIDDEN_NATURALLY) > 0) return true;
        }
    return false;
}

static void take_facet(Projector *self, const Facet *facet) {
    Spot a = facet->corners[0].spot, b = facet->corners[1].spot, c = facet->corners[2].spot;
    double farthest = lesser(a.nearness, lesser(b.nearness, c.nearness));
    if (is_seen((Svg *)self, a, b, c))
        keep_surface((Svg *)self, (Surface){farthest, (a.nearness + b.nearness + c.nearness) / 3, .facet = *facet});
}

static void take_disc(Projector *self, const Disc *disc) {
    keep_surface((Svg *)self, (Surface){disc->center.nearness, disc->center.nearness, .is_disc = true, .disc = *disc});
}

static int farthest_first(const void *first, const void *second) {
    const Surface *a = first, *b = second;
    if (a->farthest != b->farthest) return a->farthest < b->farthest ? -1 : 1;
    if (a->middle != b->middle) return a->middle < b->middle ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void write_disc(Svg *svg, const Disc *disc) {
    double rim = lesser(disc->rim_width, disc->radius);
    fprintf(svg->file, "<circle cx=\"%.12g\" cy=\"%.12g\" r=\"%.12g\"", svg_number(disc->center.x),
            svg_number(disc->center.y), svg_number(disc->radius - rim / 2));
    svg_end_shape(svg, disc->paint, disc->rim_paint, rim);
}

static void write_surfaces(Svg *svg) {
    if (svg->surface_count > 0) qsort(svg->surfaces, svg->surface_count, sizeof *svg->surfaces, farthest_first);
    svg->elements -= svg->surface_count;
    for (size_t i = 0; i < svg->surface_count; i++) {
        if (svg->surfaces[i].is_disc) write_disc(svg, &svg->surfaces[i].disc);
        else svg_facet(svg, &svg->surfaces[i].facet);
    }
}

static bool is_same_pen(Pen a, Pen b) {
    return a.paint == b.paint && a.width == b.width;
}

static void switch_group(Svg *svg, Pen pen) {
    if (is_same_pen(svg->group, pen)) return;
    if (svg->group.width > 0) fputs("</g>\n", svg->file);
    svg->group = pen;
    if (pen.width == 0) return;
    fputs("<g", svg->file);
    svg_paint(svg, "stroke", pen.paint);
    fprintf(svg->file, " stroke-width=\"%.4g\">\n", pen.width);
}

/// Its first end's strength is its opacity.
static void write_line(Svg *svg) {
    const Stroke *line = &svg->line;
    if (!svg->has_line || !svg_admit(svg) || !svg->file) return;
    switch_group(svg, line->pen);
    fprintf(svg->file, "<line x1=\"%.12g\" y1=\"%.12g\" x2=\"%.12g\" y2=\"%.12g\"", svg_number(line->a.x),
            svg_number(line->a.y), svg_number(line->b.x), svg_number(line->b.y));
    if (line->a.strength < 1) fprintf(svg->file, " opacity=\"%.2g\"", line->a.strength);
    fputs("/>\n", svg->file);
}

static bool continues(const Stroke *line, const Stroke *next) {
    if (!is_same_pen(line->pen, next->pen) || line->a.strength != next->a.strength) return false;
    LobVec2 before = {line->b.x - line->a.x, line->b.y - line->a.y};
    LobVec2 after = {next->b.x - next->a.x, next->b.y - next->a.y};
    return line->b.x == next->a.x && line->b.y == next->a.y &&
           fabs(lob_vec2_cross(before, after)) < 1e-4 * lob_vec2_dot(before, after);
}

static StrokeEnd end_at(const Stroke *stroke, float t) {
    StrokeEnd a = stroke->a, b = stroke->b;
    return (StrokeEnd){a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t, a.nearness * (1 - t) + b.nearness * t};
}

static void add_piece(Svg *svg, const Stroke *stroke, float from, float to, float visibility) {
    Stroke piece = {end_at(stroke, from), end_at(stroke, to), stroke->pen};
    // Strength is a share of light, and opacity mixes sRGB numbers.
    double strength = visibility * (stroke->a.strength + stroke->b.strength) / 2;
    piece.a.strength = (float)(round(pow(strength, 0.6) * OPACITY_STEPS) / OPACITY_STEPS);
    if (piece.a.strength == 0) return;
    if (svg->has_line && continues(&svg->line, &piece)) {
        svg->line.b = piece.b;
        return;
    }
    write_line(svg);
    svg->line = piece;
    svg->has_line = true;
}

static void take_stroke(Projector *self, const Stroke *stroke) {
    add_piece((Svg *)self, stroke, 0, 1, 1);
}

static void take_stroke_in_depth(Projector *self, const Stroke *stroke) {
    Svg *svg = (Svg *)self;
    int steps = (int)(hypotf(stroke->b.x - stroke->a.x, stroke->b.y - stroke->a.y) * svg->scale) + 1, start = 0;
    float shown = 0;
    for (int i = 0; i < steps; i++) {
        StrokeEnd end = end_at(stroke, ((float)i + 0.5f) / (float)steps);
        float visibility = visibility_at(svg, (Spot){end.x, end.y, end.nearness}, stroke->pen.hidden);
        if (visibility == shown) continue;
        if (i > 0) add_piece(svg, stroke, (float)start / (float)steps, (float)i / (float)steps, shown);
        start = i;
        shown = visibility;
    }
    add_piece(svg, stroke, (float)start / (float)steps, 1, shown);
}

/// Counting takes a small share of the time that writing does, so too many lines are refused before any is written.
static bool lines_fit(const Svg *svg, const DrawList *list) {
    Svg counter = *svg;
    counter.file = NULL;
    return project_pass(&counter.projector, list, PASS_LINES);
}

bool svg_world(Svg *svg, const DrawList *list) {
    Projector *projector = &svg->projector;
    projector->take_stroke = svg->raster ? take_stroke_in_depth : take_stroke;
    projector->take_facet = take_facet;
    projector->take_disc = take_disc;
    if (!project_pass(projector, list, PASS_SOLIDS) || !project_pass(projector, list, PASS_DISCS) ||
        !project_pass(projector, list, PASS_SHEER) || !lines_fit(svg, list))
        return false;
    write_surfaces(svg);
    if (!project_pass(projector, list, PASS_LINES)) return false;
    write_line(svg);
    switch_group(svg, (Pen){0});
    return !projector->failed;
}
