#include "app/workbench/pictures/trails.h"

#include "app/workbench/playback/look_ahead.h"

/// The most segments in one part of a trail; a longer part skips ticks.
enum { MAX_STEPS = 720 };
/// A trail fades in this many pieces.
enum { FADE_PIECES = 6 };
static const double FADE_SECONDS = 1.5, DASH_SECONDS = 1 / 40.0;

void draw_trail(Brush brush, Trail trail, Tick first, Tick last) {
    LobVec3 points[MAX_STEPS + 1];
    size_t count = 0;
    for (Tick tick = first, stride = (last - first) / MAX_STEPS + 1; tick <= last; tick += stride) {
        count += trail_at(trail, tick, &points[count]);
        if (tick + stride <= last && trail_is_joined(trail, tick, stride)) continue;
        if (count > 1) canvas_path_3d(brush.canvas, brush.view, points, count, brush.width, brush.color);
        count = 0;
    }
}

static void draw_fading(const Session *session, Brush brush, const Series *series) {
    Tick piece = session_ticks_in(session, FADE_SECONDS / FADE_PIECES), last = session_tick(session);
    for (int i = FADE_PIECES; i > 0; i--, last -= piece) {
        brush.color.a = 0.75 * i / FADE_PIECES;
        draw_trail(brush, (Trail){&series->samples}, last - piece, last);
    }
}

static void draw_past_and_future(const Session *session, Brush brush, const Series *series) {
    Tick now = session_tick(session), around = session_ticks_in(session, LOOK_AHEAD_SECONDS);
    Tick dash = (Tick)fmax(floor(DASH_SECONDS * session->scene->state->config.rate), 1);
    Brush past = brush, ghost = brush, future = brush;
    past.color.a = 0.45;
    ghost.color = theme_color(COLOR_DIM, 0.85);
    future.width *= 1.6;
    draw_trail(past, (Trail){&series->samples}, now - around, now);
    for (Tick tick = now; series->ghost.count && tick < now + around; tick += 2 * dash)
        draw_trail(ghost, (Trail){&series->ghost}, tick, tick + dash);
    draw_trail(future, (Trail){&series->samples}, now, now + around);
}

void draw_trails(const Session *session, Canvas *canvas, const View *view, TrailStyle style) {
    if (style == TRAILS_HIDDEN) return;
    const SeriesList *list = &session->scene->series;
    for (size_t i = 0; i < list->count; i++) {
        Brush brush = {canvas, view, 1.25 * ui_zoom(view->size), theme_color(series_color(i), 1)};
        if (list->items[i].width == 3 && series_is_shown(&list->items[i], session_tick(session)))
            (style == TRAILS_FADING ? draw_fading : draw_past_and_future)(session, brush, &list->items[i]);
    }
}
