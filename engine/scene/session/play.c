/// Playing on, one tick at a time, with live or logged input.
#include "base/elementary/real.h"
#include "scene/session/session_private.h"

#include "platform/clock.h"
#include "scene/profiler.h"

void session_input(Session *session, InputEvent event) {
    recorder_take(&session->input, event, session->is_paused);
}

Tick session_loop_ticks(const Session *session) {
    const Config *config = &session->scene->state->config;
    return config->loop > 0 ? (Tick)real_min(real_max(round(config->loop * config->rate), 1), MAX_TICK) : NO_TICK;
}

/// Whether the next tick starts the scene's `loop` again.
static bool loop_has_ended(const Session *session) {
    return session_tick(session) >= session_loop_ticks(session);
}

bool session_is_playing_log(const Session *session) {
    return session_tick(session) < session->input.last_tick || loop_has_ended(session);
}

static void log_live_input(Session *session) {
    Tick now = session_tick(session);
    if (recorder_is_live(&session->input, now)) {
        if (now < session->input.last_tick) {
            if (session_save_heap(session)) session_set_aside(session, "the new course");
            session_forget_after(session, now);
            session_follow_recording(session, now);
            param_log_truncate(&session->history.recorded_params, now);
        }
        recorder_log_next_tick(&session->input, now, session->scene->state->input);
    }
    recorder_drop_pending(&session->input);
}

bool session_run_tick(Session *session, bool muted) {
    Scene *scene = session->scene;
    History *history = &session->history;
    Tick tick = session_tick(session) + 1;
    if (tick > history->simulated) history_drop_prediction(history, &scene->series);
    scene->effects = muted || session->is_muted || tick <= history->muted_through ? EFFECTS_TRACES_ONLY : EFFECTS_ALL;
    if (!scene_is_muted(scene)) history->muted_through = tick;

    double start = clock_now();
    if (!muted) profiler_begin_tick(scene);
    bool works = scene_tick(scene, &session->input.log);
    profiler_end(scene);
    scene->wants_quit |= session->is_muted && scene->state->has_quit;
    if (!works) return false;
    double seconds = clock_now() - start;

    history_note_tick(history, tick, seconds);
    if (tick > session->input.last_tick) session->input.last_tick = tick;
    if (session->is_live && !session->is_hurried) snapshots_offer(&history->snapshots, scene->heap, tick, seconds);
    session_play_params(session);
    return true;
}

/// After a tick has failed. True if a replay will get past the failure; otherwise the session halts.
static bool recover(Session *session) {
    Failure failure = session->scene->failure;
    Tick failed = session_tick(session);
    session_roll_back(session);
    if (session->reloads.may_retry && !session->scene->wants_quit && session_retry_by_replay(session, failed))
        return true;
    session_halt(session, &failure);
    return false;
}

static bool becomes_ready(Session *session) {
    session_work(session, INFINITY);
    return session->state == SESSION_READY;
}

bool session_advance(Session *session) {
    if (!becomes_ready(session)) return false;
    if (loop_has_ended(session) && !session_restore_before(session, 0)) return false;
    if (session->scene->state->version != session->reloads.version) session_update_code(session);
    if (!becomes_ready(session)) return false;
    series_drop_ghosts(&session->scene->series);
    session->reloads.unreached_goal = 0;
    if (session->is_live) log_live_input(session);
    return session_run_tick(session, false) || (recover(session) && session_advance(session));
}
