/// Writes the parts of the 3D lines that are visible or dimmed.
#include "base/elementary/real.h"
#include "export/svg/writer.h"
#include "export/visibility/visible_lines.h"

/// A line's opacity is rounded to so many levels, so that the pieces of a fading line can be joined.
enum { OPACITY_STEPS = 20 };
/// In radians. Consecutive lines that turn by less than this are written as one.
static const double MAX_JOIN_ANGLE = 1e-4;

typedef struct LineWriter {
    Projector projector;
    Svg *svg;
    Surfaces *surfaces;
    Intervals shown, bright; ///< The current line's parts that are not hidden, and those that are not dimmed either.
    ScreenLine line;         ///< Not yet written, in case the next line continues it.
    bool has_line;
    LineStyle group; ///< The style of the open <g>; its width is 0 if none is open.
} LineWriter;

static bool is_same_style(LineStyle a, LineStyle b) {
    return a.color == b.color && a.width == b.width;
}

static void switch_group(LineWriter *writer, LineStyle style) {
    Svg *svg = writer->svg;
    if (is_same_style(writer->group, style)) return;
    if (writer->group.width > 0) fputs("</g>\n", svg->file);
    writer->group = style;
    if (style.width == 0) return;
    fputs("<g", svg->file);
    svg_write_color(svg, "stroke", style.color);
    fprintf(svg->file, " stroke-width=\"%.4g\">\n", style.width);
}

/// Writes the pending line, if any. The intensity of its first end is its opacity.
static void write_line(LineWriter *writer) {
    Svg *svg = writer->svg;
    const ScreenLine *line = &writer->line;
    if (!writer->has_line || !svg_count_element(svg) || !svg->file) return;
    switch_group(writer, line->style);
    fprintf(svg->file, "<line x1=\"%.12g\" y1=\"%.12g\" x2=\"%.12g\" y2=\"%.12g\"", svg_number(line->a.x),
            svg_number(line->a.y), svg_number(line->b.x), svg_number(line->b.y));
    if (line->a.intensity < 1) fprintf(svg->file, " opacity=\"%.2g\"", line->a.intensity);
    bool is_dot = line->a.x == line->b.x && line->a.y == line->b.y;
    if (line->style.is_graded && !is_dot && (line->a.intensity < 1 || argb_alpha(line->style.color) < 255))
        fputs(SVG_NO_CAPS, svg->file);
    fputs("/>\n", svg->file);
}

static bool continues(const ScreenLine *line, const ScreenLine *next) {
    if (!is_same_style(line->style, next->style) || line->a.intensity != next->a.intensity) return false;
    LobVec2 before = {line->b.x - line->a.x, line->b.y - line->a.y};
    LobVec2 after = {next->b.x - next->a.x, next->b.y - next->a.y};
    return line->b.x == next->a.x && line->b.y == next->a.y &&
           fabs(lob_vec2_cross(before, after)) < MAX_JOIN_ANGLE * lob_vec2_dot(before, after);
}

static LineEnd end_at(const ScreenLine *line, double t) {
    LobVec2 point = point_along(lob_vec2(line->a.x, line->a.y), lob_vec2(line->b.x, line->b.y), t);
    return (LineEnd){(float)point.x, (float)point.y};
}

static void add_piece(LineWriter *writer, const ScreenLine *line, Interval part, float visibility) {
    if (interval_is_empty(part)) return;
    ScreenLine piece = {end_at(line, part.from), end_at(line, part.to), line->style};
    // Intensity is linear in light, but opacity blends sRGB values.
    double intensity = visibility * (line->a.intensity + line->b.intensity) / 2;
    piece.a.intensity = (float)(round(real_pow(intensity, 0.6) * OPACITY_STEPS) / OPACITY_STEPS);
    if (piece.a.intensity == 0) return;
    if (writer->has_line && continues(&writer->line, &piece)) {
        writer->line.b = piece.b;
        return;
    }
    write_line(writer);
    writer->line = piece;
    writer->has_line = true;
}

static void draw_line(Projector *self, const ScreenLine *line) {
    LineWriter *writer = (LineWriter *)self;
    const Intervals *bright = &writer->bright;
    find_line_parts(writer->surfaces, segment_of(line), line->style.hidden, DIMMED_INTENSITY, &writer->shown);
    if (writer->shown.count > 0)
        find_line_parts(writer->surfaces, segment_of(line), line->style.hidden, 1, &writer->bright);
    for (size_t i = 0, next = 0; i < writer->shown.count; i++) {
        Interval rest = writer->shown.items[i];
        for (; next < bright->count && bright->items[next].from < rest.to; next++) {
            add_piece(writer, line, (Interval){rest.from, bright->items[next].from}, DIMMED_INTENSITY);
            add_piece(writer, line, bright->items[next], 1);
            rest.from = bright->items[next].to;
        }
        add_piece(writer, line, rest, DIMMED_INTENSITY);
    }
    self->failed = writer->svg->failed || !surfaces_check(writer->surfaces);
}

static bool write_all(Svg *svg, Surfaces *surfaces, const DrawList *list) {
    LineWriter writer = {{surfaces->projector.projection, draw_line, .error = svg->error}, svg, surfaces};
    if (!project_pass(&writer.projector, list, PASS_LINES)) return false;
    write_line(&writer);
    switch_group(&writer, (LineStyle){0});
    return !svg->failed;
}

bool svg_write_lines(Svg *svg, Surfaces *surfaces, const DrawList *list) {
    // Counting lines is much quicker than writing them, so too many are refused early.
    if (list->primitive_count > MAX_SVG_ELEMENTS) {
        Svg counter = {NULL, svg->error, .elements = svg->elements};
        size_t tests = surfaces->tests;
        if (!write_all(&counter, surfaces, list)) return false;
        surfaces->tests = tests;
    }
    return write_all(svg, surfaces, list);
}
