#include "scene/session/session_private.h"

#include "base/error.h"
#include "platform/clock.h"

#include <stdlib.h>

Session *session_create(SceneOptions options, bool live, LobError *error) {
    Session *session = malloc(sizeof *session);
    if (!session) {
        error_no_memory(error);
        return NULL;
    }
    *session = (Session){scene_create(options, error), live, .goal = -1};
    if (session->scene) return session;
    free(session);
    return NULL;
}

void session_destroy(Session *session) {
    if (!session) return;
    scene_destroy(session->scene);
    input_log_free(&session->log);
    input_log_free(&session->waiting);
    snapshots_free(&session->snapshots);
    snapshot_free(&session->present);
    free(session->marks);
    free(session);
}

void session_fail(Session *session, const Failure *failure) {
    if (session->scene->wants_quit) return; // os.exit stops a script as an error does
    session->failure = *failure;
    session->has_failure = true;
    failure_print(failure);
}

static void forget_look_ahead(Session *session) {
    if (session->ahead > session->recorded) series_truncate(&session->scene->series, session->recorded);
    session->ahead = 0;
}

void session_forget_after(Session *session, Tick tick) {
    snapshots_truncate(&session->snapshots, tick);
    series_truncate(&session->scene->series, tick);
    while (session->mark_count > 0 && session->marks[session->mark_count - 1].tick > tick) session->mark_count--;
    if (session->recorded > tick) {
        session->run_seconds *= (double)tick / (double)session->recorded;
        session->recorded = tick;
    }
    if (session->heard > tick) session->heard = tick;
    session->ahead = 0;
}

void session_input(Session *session, InputEvent event) {
    bool is_change = event.kind == EVENT_SWITCH && session->devices.down[event.code] != (event.values[0] != 0);
    if (!session->paused && (is_change || event.kind == EVENT_WHEEL)) input_log_add(&session->waiting, event);
    input_apply(&session->devices, &event);
}

static bool has_press(const InputLog *log) {
    for (size_t i = 0; i < log->count; i++)
        if (log->events[i].kind == EVENT_SWITCH && log->events[i].values[0] != 0) return true;
    return false;
}

/// Logs the live input for the next tick, unless the log already has that tick and nothing has been pressed.
static void take_live_input(Session *session) {
    Tick tick = session_tick(session);
    if (tick >= session->last || has_press(&session->waiting)) {
        if (tick < session->last) session_forget_after(session, tick);
        session->last = tick;
        input_log_truncate(&session->log, tick);
        Input input = session->scene->state->input;
        for (size_t i = 0; i < session->waiting.count; i++) {
            InputEvent event = session->waiting.events[i];
            // The old run may have held this key; the new press must still be a press.
            if (event.kind == EVENT_SWITCH && event.values[0] != 0 && input.down[event.code])
                input_log_add(&session->log, (InputEvent){tick + 1, EVENT_SWITCH, event.code});
            event.tick = tick + 1;
            input_log_add(&session->log, event);
            input_apply(&input, &event);
        }
        input_log_difference(&session->log, tick + 1, &input, &session->devices);
    }
    session->waiting.count = 0;
}

/// One tick of the run itself. On failure the heap is in no state to go on.
static bool run_tick(Session *session, bool muted) {
    Scene *scene = session->scene;
    Tick tick = session_tick(session) + 1;
    if (tick > session->recorded) forget_look_ahead(session);
    scene->effects = muted || tick <= session->heard ? EFFECTS_TRACES_ONLY : EFFECTS_ALL;
    if (!scene_is_muted(scene)) session->heard = tick;
    double start = clock_now();
    if (!scene_tick(scene, &session->log)) return false;
    double seconds = clock_now() - start;
    session->tick_seconds += (seconds - session->tick_seconds) * (session->tick_seconds > 0 ? 0.05 : 1);
    if (tick > session->recorded) {
        session->recorded = tick;
        session->run_seconds += seconds;
    }
    if (tick > session->last) session->last = tick;
    if (scene->state->version == session->version) overrides_meet(&scene->overrides, &scene->state->params);
    if (session->live) snapshots_offer(&session->snapshots, scene->heap, tick, seconds);
    return true;
}

/// Puts the scene at `tick` or some way before it.
static bool restore_before(Session *session, Tick tick) {
    const PackedSnapshot *snapshot = snapshots_before(&session->snapshots, tick);
    session->snapshots.work_since = 0;
    if (snapshot) snapshots_restore(&session->snapshots, snapshot, session->scene->heap);
    return snapshot || reload_from_start(session);
}

/// After tick `failed` has failed: restores, and runs on to the one before. A script that reads the clock or a file may
/// fail sooner the second time, and then stops sooner.
static void return_to_last_good(Session *session, Tick failed) {
    for (Tick good = failed - 1; restore_before(session, good); good = session_tick(session) - 1) {
        session_forget_after(session, good);
        bool ran = true;
        while (ran && session_tick(session) < good) ran = run_tick(session, true);
        if (ran) return;
    }
}

/// True if a replay got past the failure.
static bool recover(Session *session, bool may_retry) {
    Failure failure = session->scene->failure;
    Tick failed = session_tick(session);
    if (session->live || session->scene->wants_quit) return_to_last_good(session, failed);
    may_retry &= session->keep_untried && !session->scene->wants_quit;
    session->keep_untried = false;
    if (may_retry && reload_retry(session, failed)) return true;
    session->halted = true;
    session_fail(session, &failure);
    return false;
}

bool session_loop_has_ended(const Session *session) {
    const Config *config = &session->scene->state->config;
    return config->loop > 0 && (double)session_tick(session) >= fmax(1, round(config->loop * config->rate));
}

bool session_advance(Session *session) {
    session_work(session, INFINITY);
    if (!session->is_set_up || session->halted) return false;
    if (session_loop_has_ended(session) && !restore_before(session, 0)) return false;
    if (session->scene->state->version != session->version) reload_catch_up(session);
    session_work(session, INFINITY);
    if (session->halted) return false;
    series_drop_ghosts(&session->scene->series);
    session->lost_place = 0;
    if (session->live) take_live_input(session);
    return run_tick(session, false) || (recover(session, true) && session_advance(session));
}

void session_seek(Session *session, Tick tick) {
    if (!session->is_set_up) return;
    if (session->replaying) reload_end_replay(session);
    tick = tick < 0 ? 0 : tick > session->last ? session->last : tick;
    const PackedSnapshot *snapshot = snapshots_before(&session->snapshots, tick);
    Tick now = session_tick(session);
    session->waiting.count = 0;
    session->lost_place = 0;
    session->goal = -1;
    if (tick == now) return;
    if (session->halted) session->has_failure = session->files_broken;
    session->halted = false;
    bool can_run_on = now < tick && (!snapshot || snapshot->tick <= now);
    if (can_run_on || restore_before(session, tick)) session->goal = tick;
}

static void end_work(Session *session) {
    if (session->replaying) reload_end_replay(session);
    session->goal = -1;
}

bool session_work(Session *session, double seconds) {
    if (session->goal < 0) return true;
    for (double start = clock_now(), now = start; session_tick(session) < session->goal;) {
        if (now - start > seconds) return false;
        if (!run_tick(session, true)) {
            if (session->replaying) session->lost_place = session->goal;
            recover(session, false);
            break;
        }
        double before = now;
        now = clock_now();
        session->replay_patience -= now - before;
        if (session->replaying && session->replay_patience < 0) reload_lose_patience(session);
    }
    end_work(session);
    return true;
}

void session_stop_work(Session *session) {
    if (session->goal < 0) return;
    end_work(session);
    session->paused = true;
}

void session_look_ahead(Session *session, Tick ticks, double seconds) {
    Scene *scene = session->scene;
    Tick now = session_tick(session), end = now + ticks;
    if (!session->is_set_up || session->halted || session->goal >= 0) return;
    forget_look_ahead(session);
    session->ahead = end < session->recorded ? end : session->recorded;
    if (end <= session->recorded || !snapshot_take(&session->present, scene->heap, now)) return;
    // From before an edit, the future on show is the one that happened, and then what follows it.
    const PackedSnapshot *latest = snapshots_before(&session->snapshots, session->recorded);
    if (latest && latest->tick > now) snapshots_restore(&session->snapshots, latest, scene->heap);
    scene->effects = EFFECTS_TRACES_ONLY;
    Tick reached = session_tick(session);
    for (double start = clock_now();
         reached < end && clock_now() - start < seconds && scene_tick(scene, &session->log);)
        reached++;
    if (reached > session->ahead) session->ahead = reached;
    series_truncate(&scene->series, session->ahead);
    heap_restore(scene->heap, session->present.bytes);
}

bool session_begin_preview(Session *session) {
    Scene *scene = session->scene;
    if (!scene->state->picture_is_old || !snapshot_take(&session->present, scene->heap, session_tick(session)))
        return false;
    scene->effects = EFFECTS_NONE;
    bool drew = scene_draw_again(scene);
    if (drew) return true;
    // The next tick will meet that error itself, and until then the old picture does.
    session_end_preview(session);
    scene->state->picture_is_old = false;
    return false;
}

void session_end_preview(Session *session) {
    heap_restore(session->scene->heap, session->present.bytes);
}
