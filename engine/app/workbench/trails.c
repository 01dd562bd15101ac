// Each `lob.trace` as a line: its past, its future, and the ghost of the future before the last edit.
#include "app/panels/panels.h"

#include "app/workbench/jump_arc.h"

/// Of each part of a trail.
enum { MOST_STEPS = 720 };
/// A playing trail fades in this many pieces.
enum { FADE_PIECES = 6 };
static const double PLAYING_SECONDS = 1.5, DASH_SECONDS = 1 / 40.0;
/// A step this many times longer than both its neighbours is a leap to another place, and gets no line.
static const double LEAP = 8;

typedef struct Brush {
    Canvas *canvas;
    const View *view;
    double width;
    LobColor color;
} Brush;

static double step_length(Trail trail, Tick tick, Tick stride) {
    LobVec3 a, b;
    return trail_at(trail, tick, &a) && trail_at(trail, tick + stride, &b) ? lob_vec3_distance(a, b) : NAN;
}

static bool is_joined(Trail trail, Tick tick, Tick stride) {
    double length = step_length(trail, tick, stride);
    double usual = fmax(step_length(trail, tick - stride, stride), step_length(trail, tick + stride, stride));
    return length > 0 && !(length > LEAP * usual);
}

static void draw_part(Brush brush, Trail trail, Tick first, Tick last) {
    LobVec3 points[MOST_STEPS + 1];
    size_t count = 0;
    for (Tick tick = first, stride = (last - first) / MOST_STEPS + 1; tick <= last; tick += stride) {
        count += trail_at(trail, tick, &points[count]);
        if (tick + stride <= last && is_joined(trail, tick, stride)) continue;
        if (count > 1) canvas_path_3d(brush.canvas, brush.view, points, count, brush.width, brush.color);
        count = 0;
    }
}

static void draw_playing(const Window *window, Brush brush, const Series *series) {
    Tick piece = window_ticks_in(window, PLAYING_SECONDS / FADE_PIECES), last = session_tick(window->session);
    for (int i = FADE_PIECES; i > 0; i--, last -= piece) {
        brush.color.a = 0.75 * i / FADE_PIECES;
        draw_part(brush, (Trail){&series->samples}, last - piece, last);
    }
}

static void draw_still(const Window *window, Brush brush, const Series *series) {
    Tick now = session_tick(window->session), around = window_ticks_in(window, SECONDS_AROUND);
    Tick dash = (Tick)fmax(floor(DASH_SECONDS * window_state(window)->config.rate), 1);
    Brush past = brush, ghost = brush, future = brush;
    past.color.a = 0.45;
    ghost.color = ink(INK_DIM, 0.85);
    future.width *= 1.6;
    draw_part(past, (Trail){&series->samples}, now - around, now);
    for (Tick tick = now; series->ghost.count && tick < now + around; tick += 2 * dash)
        draw_part(ghost, (Trail){&series->ghost}, tick, tick + dash);
    draw_part(future, (Trail){&series->samples}, now, now + around);
}

void draw_trails(const Window *window, Canvas *canvas, const View *view, bool still) {
    const SeriesList *list = &window->session->scene->series;
    for (size_t i = 0; i < list->count; i++) {
        Brush brush = {canvas, view, 1.25 * window->ui.zoom, ink(series_ink(i), 1)};
        if (list->items[i].width == 3) (still ? draw_still : draw_playing)(window, brush, &list->items[i]);
    }
}
