#include "app/workbench/playback/playback.h"

#include "app/cli/launch.h"
#include "base/elementary/real.h"
#include "platform/clock.h"

/// Seconds of ticks between two looks at the user's input.
static const double PLAY_BUDGET_SECONDS = 0.012;
/// The scene does not catch up with a longer gap between updates than this.
static const double MAX_CATCH_UP_SECONDS = 0.1;
static const double REDRAW_DELAY_SECONDS = 0.15;
/// A drag of the timeline counts as under way for this long after each move.
static const double SCRUB_SECONDS = 0.15;
/// Meanwhile a frame gives this long to restoring and running on. But a seek that should end within the second figure
/// is finished, since a light scene's snapshots are far apart in scene time, and showing one would be a flicker.
static const double SCRUB_BUDGET_SECONDS = 0.004, SHORT_SEEK_SECONDS = 0.016;

enum { MIN_SPEED = -5, MAX_SPEED = 4 };

Playback playback_new(Session *session, const Options *options, Timings *tick_times) {
    return (Playback){session, options, tick_times, .input = {session}, .wanted_tick = -1, .scrubbed_at = -INFINITY};
}

bool playback_is_running(const Playback *playback) {
    return !playback->session->is_paused && playback->session->state == SESSION_READY;
}

bool playback_is_seeking(const Playback *playback) {
    return playback->wanted_tick >= 0 || playback->session->state == SESSION_SEEKING;
}

bool playback_is_scrubbing(const Playback *playback) {
    return clock_now() - playback->scrubbed_at < SCRUB_SECONDS;
}

bool playback_delays_redraw(const Playback *playback) {
    return session_has_goal(playback->session) && clock_now() < playback->holds_picture_until;
}

/// A scene that loops may never reach the limit's tick, so there the ticks played are counted.
bool playback_has_ended(const Playback *playback) {
    const Session *session = playback->session;
    Tick limit = tick_limit(playback->options, session);
    Tick done = session->scene->state->config.loop > 0 ? playback->ticks_played : session_tick(session);
    return session->scene->wants_quit || (session->state != SESSION_BLANK && limit >= 0 && done >= limit);
}

static double ticks_per_second(const Playback *playback) {
    return ldexp(playback->session->scene->state->config.rate, playback->speed);
}

static void play_tick(Playback *playback) {
    scene_input_send_held(&playback->input);
    double start = clock_now();
    if (session_advance(playback->session)) {
        playback->ticks_played++;
        playback->undrawn_tick_seconds = clock_now() - start;
        if (playback->tick_times) timings_add(playback->tick_times, playback->undrawn_tick_seconds);
    }
    playback->has_changed = true;
}

/// Ticks that do not fit the budget are not made up later: a slow scene runs slowly, and the window stays responsive.
static void play(Playback *playback, double elapsed) {
    double deadline = clock_now() + PLAY_BUDGET_SECONDS;
    playback->ticks_due += fmin(elapsed, MAX_CATCH_UP_SECONDS) * ticks_per_second(playback);
    while (playback->ticks_due >= 1 && playback_is_running(playback) && !playback_has_ended(playback)) {
        play_tick(playback);
        playback->ticks_due--;
        if (clock_now() > deadline) break;
    }
    double lost = floor(playback->ticks_due) / ticks_per_second(playback) + fmax(elapsed - MAX_CATCH_UP_SECONDS, 0);
    playback->lag = playback->lag * real_exp(-elapsed) + fmin(lost, MAX_CATCH_UP_SECONDS);
    playback->ticks_due -= floor(playback->ticks_due);
}

void playback_step(Playback *playback, int direction) {
    Session *session = playback->session;
    Tick goal = playback->wanted_tick >= 0 ? playback->wanted_tick : session_has_goal(session) ? session->goal : -1;
    Tick tick = (goal >= 0 ? goal : session_tick(session)) + direction;
    session->is_paused = true;
    if (tick < 0 || session->state == SESSION_BLANK) return;
    if (goal >= 0 || tick <= session->history.simulated) playback->wanted_tick = tick;
    else play_tick(playback);
}

void playback_scrub(Playback *playback, Tick tick) {
    playback->wanted_tick = tick;
    playback->scrubbed_at = clock_now();
}

void playback_change_speed(Playback *playback, int direction) {
    int speed = playback->speed + direction;
    if (speed >= MIN_SPEED && speed <= MAX_SPEED) playback->speed = speed;
}

static void apply_param_move(Playback *playback) {
    if (!param_move_apply(&playback->param_move, playback->session)) return;
    playback->is_moving_param = true;
    playback->holds_picture_until = 0;
    playback->has_changed = true;
}

static void seek_wanted_tick(Playback *playback) {
    Session *session = playback->session;
    Tick tick = playback->wanted_tick;
    playback->wanted_tick = -1;
    bool is_there = tick == session_tick(session) && !session_has_goal(session);
    if (tick < 0 || session->state == SESSION_BLANK || is_there) return;
    session_seek(session, tick);
    playback->holds_picture_until = playback_is_scrubbing(playback) ? -INFINITY : 0;
    playback->has_changed = true;
}

void playback_hand_over(Playback *playback) {
    apply_param_move(playback);
    seek_wanted_tick(playback);
}

/// `spent` is what this frame has taken so far, in seconds.
static void scrub_toward_goal(Session *session, double spent) {
    double needed = spent + history_replay_seconds(&session->history, session->goal - session_tick(session));
    session->is_hurried = true;
    session_work(session, (needed < SHORT_SEEK_SECONDS ? SHORT_SEEK_SECONDS : SCRUB_BUDGET_SECONDS) - spent);
    session->is_hurried = false;
}

static void work_toward_goal(Playback *playback, double spent) {
    if (session_has_goal(playback->session)) {
        if (playback->holds_picture_until == 0) playback->holds_picture_until = clock_now() + REDRAW_DELAY_SECONDS;
        if (playback_is_scrubbing(playback)) scrub_toward_goal(playback->session, spent);
        else session_work(playback->session, SEEK_BUDGET_SECONDS);
        playback->has_changed = true;
    }
    if (!session_has_goal(playback->session)) playback->holds_picture_until = 0;
}

void playback_update(Playback *playback, double elapsed) {
    double start = clock_now();
    playback->is_moving_param &= playback->session->state == SESSION_REPLAYING;
    if (!playback_delays_redraw(playback)) {
        if (playback->session->state != SESSION_SEEKING) apply_param_move(playback);
        seek_wanted_tick(playback);
    }
    bool was_seeking = playback->session->state == SESSION_SEEKING; // what has waited for its tick comes first
    work_toward_goal(playback, clock_now() - start);
    if (playback_is_running(playback) && !was_seeking) play(playback, elapsed);
}

double playback_idle_seconds(const Playback *playback) {
    if (session_has_goal(playback->session) || playback->param_move.is_pending || playback->wanted_tick >= 0) return 0;
    return playback_is_running(playback) ? (1 - playback->ticks_due) / ticks_per_second(playback) : INFINITY;
}
