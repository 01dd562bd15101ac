#include "app/workbench/inquiry/tuning.h"

#include "app/ui/ui.h"
#include "app/workbench/playback/look_ahead.h"
#include "scene/history/trail.h"

/// In points: how near to a trail the pointer takes hold of it.
static const double TRAIL_REACH = 7;

static const Param *slider_named(const Session *session, const char *name) {
    const Param *param = param_named(session->scene->params.items, session->scene->params.count, name);
    return param && param_is_number(param->kind) ? param : NULL;
}

const Param *tuning_slider(const Tuning *tuning, const Session *session) {
    const ParamList *params = &session->scene->params;
    const Param *slider = slider_named(session, tuning->touched);
    for (size_t i = 0; !slider && i < params->count; i++) slider = slider_named(session, params->items[i].name);
    return slider;
}

static bool is_dragging(const Tuning *tuning) {
    return tuning->grip == GRIP_HELD || tuning->grip == GRIP_RELEASED;
}

static bool find_trail(const Session *session, const View *view, LobVec2 position, Aim *aim) {
    const SeriesList *list = &session->scene->series;
    Tick now = session_tick(session), last = now + session_ticks_in(session, LOOK_AHEAD_SECONDS);
    double reach = TRAIL_REACH * ui_zoom(view->size), least = reach;
    for (const Series *series = list->items; series < list->items + list->count; series++) {
        if (series->width != 3 || !series_is_shown(series, now)) continue;
        Trail trail = {&series->samples};
        TrailNearest nearest = trail_nearest(trail, now, last, view, position);
        if (nearest.distance >= least || nearest.tick == now) continue;
        least = nearest.distance;
        *aim = (Aim){"", series->is_pinned, nearest.tick, *view, nearest.point};
        snprintf(aim->name, sizeof aim->name, "%s", series->name);
    }
    return least < reach;
}

bool tuning_point(Tuning *tuning, const Session *session, const View *view, LobVec2 position) {
    if (tuning->grip == GRIP_HELD && view) {
        tuning->aim.target = position;
        tuning->has_moved = true;
        futures_aim(&tuning->futures, &tuning->aim);
    }
    if (is_dragging(tuning)) return true;
    Grip before = tuning->grip;
    bool may_drag = view && session->is_paused && session->state == SESSION_READY && tuning_slider(tuning, session);
    tuning->grip = may_drag && find_trail(session, view, position, &tuning->aim) ? GRIP_NEAR : GRIP_NONE;
    return before == GRIP_NEAR || tuning->grip == GRIP_NEAR;
}

static void ask_futures(Tuning *tuning, Pins *pins, const Param *slider) {
    futures_free(&tuning->futures);
    futures_ask(&tuning->futures, pins, slider, session_ticks_in(pins->session, LOOK_AHEAD_SECONDS));
}

bool tuning_grab(Tuning *tuning, Pins *pins) {
    const Param *slider = tuning_slider(tuning, pins->session);
    if (tuning->grip != GRIP_NEAR || !slider) return false;
    ask_futures(tuning, pins, slider);
    tuning->grip = GRIP_HELD;
    tuning->has_moved = false;
    return true;
}

void tuning_release(Tuning *tuning) {
    if (tuning->grip == GRIP_HELD) tuning->grip = tuning->has_moved ? GRIP_RELEASED : GRIP_NONE;
}

bool tuning_update(Tuning *tuning, Pins *pins, bool is_paused) {
    const Session *session = pins->session;
    Futures *futures = &tuning->futures;
    if (is_dragging(tuning)) return tuning->grip == GRIP_RELEASED || futures->question.is_open;
    const Param *slider = is_paused && session->scene->series.count > 0 ? slider_named(session, tuning->pointed) : NULL;
    if (!slider) futures_free(futures);
    else if (!futures->pins || strcmp(futures->search.param.name, slider->name) != 0) ask_futures(tuning, pins, slider);
    return futures->question.is_open;
}

void tuning_work(Tuning *tuning, Playback *playback, double seconds) {
    Futures *futures = &tuning->futures;
    question_work(&futures->question, seconds);
    if (!is_dragging(tuning) || !tuning->has_moved) return;
    ParamMove *move = &playback->param_move;
    const Param *slider = slider_named(playback->session, futures->search.param.name);
    ParamValue best = {0};
    if (slider && futures_best(futures, &best.number)) {
        if (!move->is_held) *move = (ParamMove){*slider, true};
        param_move_to(move, &best);
    }
    if (tuning->grip == GRIP_RELEASED && !futures->question.is_open) tuning_stop(tuning, playback);
}

void tuning_stop(Tuning *tuning, Playback *playback) {
    if (is_dragging(tuning)) playback->param_move.is_held = false;
    tuning->grip = GRIP_NONE;
    futures_free(&tuning->futures);
}
