// Moves the session on: in step with real time, and as the user asks.
#include "app/workbench/workbench.h"

#include "platform/clock.h"

/// Seconds of work between two looks at the user's input.
static const double TICKS_BUDGET = 0.012, GOAL_BUDGET = 0.03;
/// Seconds for a look ahead: the first, which must not hold up a drag, and the one that completes it.
static const double QUICK_LOOK = 0.012, FULL_LOOK = 0.25;
/// A longer gap than this, in seconds, is not made up for.
static const double LONGEST_GAP = 0.1;
static const double HURRY_SECONDS = 0.15;

static double ticks_a_second(const Window *window) {
    return ldexp(window_state(window)->config.rate, window->playback.speed);
}

static void note_change(Window *window) {
    window->playback.looked_from = -1;
    window->is_stale = true;
}

/// `--seconds` and `--ticks` count what has been played where the scene loops, since it may never get that far.
static void check_end(Window *window) {
    const Session *session = window->session;
    Tick limit = app_tick_limit(&window->options, session);
    Tick done = window_state(window)->config.loop > 0 ? window->playback.played : session_tick(session);
    if (session->scene->wants_quit) window->status = session->scene->quit_status;
    window->closing |= session->scene->wants_quit || (session->state != SESSION_BLANK && limit >= 0 && done >= limit);
}

static void play_tick(Window *window) {
    feed_held(window);
    double start = clock_now();
    if (session_advance(window->session)) {
        window->playback.played++;
        window->last_tick_seconds = clock_now() - start;
        if (window->options.stats) timings_add(&window->stats.tick, window->last_tick_seconds);
    }
    note_change(window);
    check_end(window);
}

void playback_step(Window *window, int direction) {
    Session *session = window->session;
    Tick heading = window->playback.wanted_tick >= 0 ? window->playback.wanted_tick
                   : session_has_goal(session)       ? session->goal
                                                     : -1;
    Tick tick = (heading >= 0 ? heading : session_tick(session)) + direction;
    session->is_paused = true;
    if (tick < 0 || session->state == SESSION_BLANK) return;
    if (heading >= 0 || tick <= session->history.simulated) window->playback.wanted_tick = tick;
    else play_tick(window);
}

/// Ticks that do not fit the budget are never owed later: a slow scene runs slowly, and stays responsive.
static void play(Window *window, double elapsed) {
    Playback *playback = &window->playback;
    double deadline = clock_now() + TICKS_BUDGET;
    playback->owed += fmin(elapsed, LONGEST_GAP) * ticks_a_second(window);
    while (playback->owed >= 1 && window_is_playing(window) && !window->closing) {
        play_tick(window);
        playback->owed--;
        if (clock_now() > deadline) break;
    }
    double dropped = floor(playback->owed) / ticks_a_second(window) + fmax(elapsed - LONGEST_GAP, 0);
    playback->lag = playback->lag * exp(-elapsed) + fmin(dropped, LONGEST_GAP);
    playback->owed -= floor(playback->owed);
}

void playback_move_param(Window *window) {
    ParamMove *move = &window->playback.move;
    bool is_held = window->ui.held.control == CONTROL_SLIDER;
    if (!move->is_due && (is_held || !move->is_open)) return;
    session_set_param(window->session, &move->param, move->param.value, !is_held);
    *move = (ParamMove){move->param, .is_open = is_held};
    // A slider drawn at a tick from before its default was edited learns the new default only now, and must ask again.
    const Param *newest = param_named(&window_state(window)->params, move->param.name);
    if (newest && newest->current && newest->kind == move->param.kind &&
        newest->default_value != move->param.default_value) {
        move->param.default_value = newest->default_value;
        move->is_due = true;
    }
    window->playback.goal_since = 0;
    note_change(window);
}

static void seek(Window *window) {
    Playback *playback = &window->playback;
    Tick tick = playback->wanted_tick;
    playback->wanted_tick = -1;
    if (tick < 0 || window->session->state == SESSION_BLANK ||
        (tick == session_tick(window->session) && !session_has_goal(window->session)))
        return;
    session_seek(window->session, tick);
    playback->goal_since = 0;
    note_change(window);
}

static void work(Window *window) {
    Playback *playback = &window->playback;
    if (session_has_goal(window->session)) {
        if (playback->goal_since == 0) playback->goal_since = clock_now();
        session_work(window->session, GOAL_BUDGET);
        note_change(window);
    }
    if (!session_has_goal(window->session)) playback->goal_since = 0;
}

bool playback_is_hurrying(const Window *window) {
    return session_has_goal(window->session) && clock_now() - window->playback.goal_since < HURRY_SECONDS;
}

static bool needs_a_look(const Window *window) {
    const Session *session = window->session;
    if (!session->is_paused || session->state == SESSION_HALTED || session->state == SESSION_BLANK ||
        session_has_goal(session))
        return false;
    if (window->hides_panels || (!session->scene->series.count && session_tick(session) > 0)) return false;
    bool can_take_long =
        !window->pointer.button && !window->is_stale && clock_now() > window->playback.looked_at + HURRY_SECONDS;
    return window->playback.looked_from != session_tick(session) || (!window->playback.looked_fully && can_take_long);
}

static void look_ahead(Window *window) {
    Playback *playback = &window->playback;
    Tick now = session_tick(window->session), ticks = window_ticks_in(window, SECONDS_AROUND);
    bool is_second = playback->looked_from == now;
    session_look_ahead(window->session, ticks, is_second ? FULL_LOOK : QUICK_LOOK);
    playback->looked_from = now;
    playback->looked_at = clock_now();
    playback->looked_fully = is_second || window->session->history.predicted >= now + ticks;
    window->is_stale = true;
}

void playback_update(Window *window, double elapsed) {
    if (window->clip.gif) {
        clip_work(window, GOAL_BUDGET);
        return;
    }
    if (session_poll(window->session)) {
        if (window->session->error_source != ERROR_NONE) window->playback.notice.until = 0;
        note_change(window);
    }
    if (!playback_is_hurrying(window)) {
        playback_move_param(window);
        seek(window);
    }
    work(window);
    check_end(window);
    if (window_is_playing(window)) play(window, elapsed);
    if (needs_a_look(window)) look_ahead(window);
}

double playback_wait(const Window *window) {
    const Playback *playback = &window->playback;
    if (window->clip.gif || session_has_goal(window->session) || playback->move.is_due || playback->wanted_tick >= 0)
        return 0;
    return window_is_playing(window) ? (1 - playback->owed) / ticks_a_second(window) : INFINITY;
}
