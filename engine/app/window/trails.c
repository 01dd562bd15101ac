// Each `lob.trace` as a line: its past, its future, and the ghost of the future before the last edit.
#include "app/window/panels.h"

#include "app/window/arc.h"

/// Of each part of a trail.
enum { MOST_SEGMENTS = 720 };
static const double PLAYING_SECONDS = 1.5;
/// A step this many times longer than both its neighbours is a jump to another place, and gets no line.
static const double LEAP = 8;

typedef struct Stroke {
    Tick first, last;
    double width;
    LobColor color;
    double first_alpha, last_alpha;
    Tick dash; ///< The ticks in a dash and in a gap, or 0.
} Stroke;

static double step_length(Trail trail, Tick tick, Tick stride) {
    LobVec3 a, b;
    return trail_at(trail, tick, &a) && trail_at(trail, tick + stride, &b) ? lob_vec3_distance(a, b) : NAN;
}

static void draw_stroke(Canvas *canvas, const View *view, Trail trail, Stroke stroke) {
    Tick stride = (stroke.last - stroke.first) / MOST_SEGMENTS + 1;
    for (Tick tick = stroke.first; tick + stride <= stroke.last; tick += stride) {
        LobVec3 a, b;
        if (stroke.dash && tick / stroke.dash % 2) continue;
        if (!trail_at(trail, tick, &a) || !trail_at(trail, tick + stride, &b) || lob_vec3_equal(a, b)) continue;
        double usual = fmax(step_length(trail, tick - stride, stride), step_length(trail, tick + stride, stride));
        if (lob_vec3_distance(a, b) > LEAP * usual) continue;
        double share = (double)(tick - stroke.first) / (double)(stroke.last - stroke.first);
        stroke.color.a = stroke.first_alpha + (stroke.last_alpha - stroke.first_alpha) * share;
        canvas_line_3d(canvas, view, a, b, stroke.width, stroke.color);
    }
}

void draw_trails(const Window *window, Canvas *canvas, const View *view, bool still) {
    const SeriesList *list = &window->session->scene->series;
    Tick now = session_tick(window->session),
         around = window_ticks_in(window, still ? SECONDS_AROUND : PLAYING_SECONDS);
    double zoom = window->ui.zoom;
    for (size_t i = 0; i < list->count; i++) {
        const Series *series = &list->items[i];
        if (series->width != 3) continue;
        Trail trail = {&series->samples};
        LobColor color = ink(series_ink(i), 1);
        draw_stroke(canvas, view, trail, (Stroke){now - around, now, 1.25 * zoom, color, 0, still ? 0.5 : 0.8});
        if (!still) continue;
        draw_stroke(
            canvas, view, (Trail){&series->ghost},
            (Stroke){now, now + around, 1.25 * zoom, ink(INK_DIM, 1), 0.9, 0.4, window_ticks_in(window, 0.016)});
        draw_stroke(canvas, view, trail, (Stroke){now, now + around, 2 * zoom, color, 1, 0.45});
    }
}
