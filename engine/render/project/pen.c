#include "render/project/pen.h"

#include "base/elementary/real.h"

#include <stdlib.h>

/// In units. A finer pattern is enlarged to this, which bounds the number of dashes on the screen.
static const double MIN_PERIOD = 1;
/// In pixels: more than the rounding of a clipped line's ends, so that a dot at the very end is not lost.
static const double END_TOLERANCE = 0.01;
/// In pixels: how far a chord may stray from its arc.
static const double MAX_SAGITTA = 0.02;
/// The most that a channel changes from one piece of a blend to the next, in 255ths, unless they are under a pixel.
enum { COLOR_STEP = 2 };

void pen_set_dash(Pen *pen, Dash dash, double scale) {
    if (!is_dashed(dash)) return;
    double width = pen->style.width;
    pen->dash = greater(dash.on * scale - width, 0);
    pen->gap = dash.off * scale + width;
    double enlargement = greater(MIN_PERIOD * scale / (pen->dash + pen->gap), 1);
    pen->dash *= enlargement;
    pen->gap *= enlargement;
}

Pen pen_fitted(const Pen *pen, double length, bool is_closed) {
    Pen fitted = *pen;
    if (pen->gap == 0 || !isfinite(length)) return fitted;
    double period = pen->dash + pen->gap, missing_gap = is_closed ? 0 : pen->gap;
    double count = floor((length + missing_gap + END_TOLERANCE) / period);
    double stretch = count < 2 ? 0 : length / (count * period - missing_gap);
    fitted.dash *= stretch;
    fitted.gap *= stretch;
    return fitted;
}

/// The phase after going on by `distance`, which may be negative.
static double phase_after(const Pen *pen, double distance) {
    if (pen->gap == 0 || !isfinite(distance)) return 0;
    double period = pen->dash + pen->gap, phase = fmod(pen->phase + distance, period);
    return phase < 0 ? phase + period : phase;
}

static double distance_between(ScreenPoint a, ScreenPoint b) {
    return real_hypot(b.x - a.x, b.y - a.y);
}

static LineEnd end_along(const ScreenLine *line, double t) {
    LineEnd a = line->a, b = line->b;
    return (LineEnd){(float)(a.x * (1 - t) + b.x * t), (float)(a.y * (1 - t) + b.y * t),
                     (float)(a.reversed_z * (1 - t) + b.reversed_z * t), 1};
}

/// `phase` is the pattern's at the start of the line.
static void draw_dashes(const Pen *pen, const ScreenLine *line, double phase) {
    double length = real_hypot((double)line->b.x - line->a.x, (double)line->b.y - line->a.y),
           period = pen->dash + pen->gap;
    int last = (int)((length + phase + END_TOLERANCE) / period);
    for (int i = phase > pen->dash + END_TOLERANCE; i <= last; i++) {
        double start = i * period - phase;
        ScreenLine dash = {end_along(line, length > 0 ? clamped(start / length, 0, 1) : 0),
                           end_along(line, length > 0 ? clamped((start + pen->dash) / length, 0, 1) : 1), line->style};
        pen->draw(pen->data, &dash);
    }
}

/// The pattern is measured from `a`, even if that is off the screen.
static void draw_line(Pen *pen, ScreenPoint a, ScreenPoint b) {
    ScreenLine line = {.a.intensity = 1, .b.intensity = 1, .style = pen->style};
    if (clip_to_screen(a, b, pen->screen_size, &line)) {
        if (pen->gap == 0) pen->draw(pen->data, &line);
        else draw_dashes(pen, &line, phase_after(pen, distance_between(a, (ScreenPoint){line.a.x, line.a.y})));
    }
    pen->phase = phase_after(pen, distance_between(a, b));
}

/// A start that is cut off has no steady place on the screen, so then the pattern is measured back from the end.
static void draw_segment(Pen *pen, const Projection *projection, LobVec3 a, LobVec3 b) {
    bool has_start = is_in_depth_range(projection, a);
    if (!clip_to_depth_range(projection, &a, &b)) return;
    ScreenPoint from = project_point(projection, a), to = project_point(projection, b);
    if (!has_start) {
        pen->phase = pen->dash;
        pen->phase = phase_after(pen, -distance_between(from, to));
    }
    draw_line(pen, from, to);
}

/// How many pieces of one colour make a smooth blend over `length` pixels.
static int count_pieces(const Argb *colors, double length) {
    double change = 0;
    for (int shift = 0; shift < 32; shift += 8)
        change = greater(change, abs((int)(colors[0] >> shift & 255) - (int)(colors[1] >> shift & 255)));
    return (int)real_max(ceil(real_min(change / COLOR_STEP, length)), 1);
}

static Argb piece_color(const Argb *colors, int index, int count) {
    return argb_mix(colors[0], colors[1], (unsigned)((256 * index + 128) / count));
}

static ScreenPoint point_along(ScreenPoint a, ScreenPoint b, double t) {
    return (ScreenPoint){a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t, a.reversed_z * (1 - t) + b.reversed_z * t};
}

void pen_line(Pen *pen, ScreenPoint a, ScreenPoint b, const Argb *colors) {
    bool is_blended = colors && clip_to_screen(a, b, pen->screen_size, &(ScreenLine){.style = pen->style});
    int count = is_blended ? count_pieces(colors, distance_between(a, b)) : 1;
    for (int i = 0; i < count; i++) {
        if (colors) pen->style.color = piece_color(colors, i, count);
        draw_line(pen, point_along(a, b, (double)i / count), point_along(a, b, (i + 1.0) / count));
    }
}

void pen_segment(Pen *pen, const Projection *projection, LobVec3 a, LobVec3 b, const Argb *colors) {
    bool is_blended = colors && project_line(projection, a, b, &(ScreenLine){.style = pen->style});
    int count = is_blended ? count_pieces(colors, projected_length(projection, a, b)) : 1;
    for (int i = 0; i < count; i++) {
        if (colors) pen->style.color = piece_color(colors, i, count);
        draw_segment(pen, projection, lob_vec3_lerp(a, b, (double)i / count), lob_vec3_lerp(a, b, (i + 1.0) / count));
    }
}

static ScreenPoint point_on_circle(ScreenPoint center, double radius, double angle) {
    LobVec2 outward = lob_vec2_polar(radius, angle);
    return (ScreenPoint){center.x + outward.x, center.y + outward.y, center.reversed_z};
}

/// Halves the arc until it is straight enough or off the screen, so that a huge circle costs only what shows.
void pen_arc(Pen *pen, ScreenPoint center, double radius, double from, double to) {
    double span = to - from, half_way = from + span / 2, length = radius * span;
    double reach = length / 2 + pen->style.width / 2 + 1, phase = phase_after(pen, length);
    ScreenPoint middle = point_on_circle(center, radius, half_way);
    bool may_show = middle.x > -reach && middle.x < pen->screen_size.x + reach && middle.y > -reach &&
                    middle.y < pen->screen_size.y + reach;
    if (may_show && length * span / 8 > MAX_SAGITTA && half_way > from && half_way < to) {
        pen_arc(pen, center, radius, from, half_way);
        pen_arc(pen, center, radius, half_way, to);
    } else if (may_show) {
        draw_line(pen, point_on_circle(center, radius, from), point_on_circle(center, radius, to));
    }
    pen->phase = phase;
}

double projected_length(const Projection *projection, LobVec3 a, LobVec3 b) {
    if (!is_in_depth_range(projection, a) || !is_in_depth_range(projection, b)) return INFINITY;
    return distance_between(project_point(projection, a), project_point(projection, b));
}
