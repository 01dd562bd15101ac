/// What a save or a slider does to a session: keep its state, replay it or restart it.
#include "base/elementary/real.h"
#include "scene/session/session_private.h"

#include "platform/clock.h"

#include <string.h>

/// In `auto`, a replay that would take longer than this keeps state instead.
static const double MAX_REPLAY_SECONDS = 2;
/// How much of a replay is timed before that is judged again, in case the new code is slower.
static const double REPLAY_SAMPLE_SECONDS = 0.1;

/// A ghost starts this long before its edit, so that a flight under way can be measured from its launch.
static const double GHOST_PAST_SECONDS = 60;

/// One reload in progress.
typedef struct Edit {
    ReloadMode mode;
    ReportParts report;
    Tick tick;      ///< The one to come back to.
    bool must_keep; ///< Whatever the mode.
    bool has_new_code;
} Edit;

/// Makes the heap, which now holds the newest code, the state that the run goes on from.
static void adopt_heap(Session *session) {
    Scene *scene = session->scene;
    session_forget_after(session, session_tick(session));
    scene->state->version = session->reloads.version;
    param_list_adopt(&scene->params, &scene->overrides, &scene->state->params, scene->state->version);
    param_log_note(&session->history.params, session_tick(session), &scene->overrides);
    if (session->is_live) snapshots_pin(&session->history.snapshots, scene->heap, session_tick(session));
    session->state = SESSION_READY;
    session->reloads.unreached_goal = 0;
}

/// Keeps the future that is on show from `tick` on, to compare with the one that the edit brings.
static void keep_ghosts(Session *session, Tick tick) {
    if (session->is_paused && !session->reloads.is_dragging && !session_has_goal(session))
        series_keep_ghosts(&session->scene->series, tick - session_ticks_in(session, GHOST_PAST_SECONDS));
}

static bool is_amid_replay(const Session *session) {
    return session->state == SESSION_REPLAYING || session->reloads.unreached_goal > 0;
}

/// Saves the run that the edit is about to replace. A replay that has not ended saved it when it began. One drag is one
/// step of undo, so a later replay of it holds its run only until it can no longer give up.
static void set_aside(Session *session, const Edit *edit, const char *replaced_by) {
    Reloads *reloads = &session->reloads;
    if (is_amid_replay(session)) return;
    reloads->replay.may_give_up = !edit->must_keep && session_set_aside(session, replaced_by);
    reloads->replay.drops_saved_run = reloads->replay.may_give_up && reloads->has_set_aside;
    reloads->has_set_aside = true;
}

/// Sets up from nothing. The old run gives way only if that works. `edit` is NULL unless the user has changed
/// something.
static bool set_up(Session *session, Effects effects, const Edit *edit) {
    Scene *scene = session->scene;
    SeriesList old = scene->series;
    scene->series = (SeriesList){0};
    scene->effects = effects;
    session_follow_recording(session, 0);
    bool works = scene_set_up(scene);
    if (works && (session->is_live || param_log_has_any(&session->history.recorded_params, 1, NO_TICK)))
        keep_record_base(scene);
    SeriesList fresh = scene->series;
    scene->series = old;
    if (works && edit) set_aside(session, edit, edit->mode == RELOAD_RESTART ? "the restart" : "the replay");
    if (works && edit && edit->mode != RELOAD_RESTART) keep_ghosts(session, edit->tick);
    if (works) series_start_over(&scene->series, &fresh);
    series_free(&fresh);
    if (!works) return false;
    adopt_heap(session);
    session->reloads.may_retry = false;
    return true;
}

/// For when there is no earlier state to go back to.
static bool set_up_or_blank(Session *session, Effects effects) {
    bool works = set_up(session, effects, NULL);
    session->scene->wants_quit |= session->is_muted && session->scene->state->has_quit;
    if (works) return true;
    session_fail(session, &session->scene->failure);
    scene_reset(session->scene);
    session->state = SESSION_BLANK;
    return false;
}

bool session_start(Session *session) {
    const InputLog *log = &session->input.log;
    if (log->count > 0) session->input.last_tick = tick_max(session->input.last_tick, log->events[log->count - 1].tick);
    if (set_up_or_blank(session, session->is_muted ? EFFECTS_TRACES_ONLY : EFFECTS_ALL)) return true;
    if (session->error_source != ERROR_NONE) session->error_source = ERROR_IN_SAVE;
    return false;
}

bool session_set_up_again(Session *session) {
    Tick muted_through = session->history.muted_through;
    bool works = set_up_or_blank(session, EFFECTS_TRACES_ONLY);
    session->history.muted_through = muted_through;
    return works;
}

static bool replay_is_too_slow(const Session *session, Tick ticks) {
    return history_replay_seconds(&session->history, ticks) > MAX_REPLAY_SECONDS;
}

static bool restart(Session *session, Edit *edit) {
    bool had_run = session->state != SESSION_BLANK; // otherwise the log is from --input, and yet to be played
    edit->mode = RELOAD_RESTART;
    edit->report.reason[0] = '\0';
    if (!set_up(session, EFFECTS_ALL, edit)) return false;
    if (had_run) recorder_clear(&session->input);
    if (had_run) param_log_truncate(&session->history.recorded_params, 0);
    series_drop_ghosts(&session->scene->series);
    session_report(session, &edit->report, OUTCOME_RESTARTED);
    return true;
}

static bool replay(Session *session, const Edit *edit) {
    Reloads *reloads = &session->reloads;
    ReportParts report = edit->report;
    if (session->state == SESSION_REPLAYING) memcpy(report.reason, reloads->replay.report.reason, sizeof report.reason);
    if (!set_up(session, EFFECTS_TRACES_ONLY, edit)) return false;
    session->state = SESSION_REPLAYING;
    session->goal = session->history.muted_through = edit->tick;
    reloads->replay =
        (Replay){report, reloads->replay.may_give_up && edit->mode != RELOAD_REPLAY, reloads->replay.drops_saved_run};
    reloads->stale_reason[0] = '\0';
    history_mark_edit(&session->history, (EditMarker){edit->tick, EDIT_REPLAYED}, reloads->is_dragging);
    return true;
}

/// Whether the newest code gets from set-up through tick `last`, or as far as it comes in `seconds`. Leaves the heap
/// wherever it stops.
static bool runs_from_set_up(Session *session, Tick last, double seconds) {
    Scene *scene = session->scene;
    scene->effects = EFFECTS_NONE;
    bool works = scene_set_up(scene);
    for (double start = clock_now(); works && scene->state->tick < last && clock_now() - start < seconds;)
        works = scene_tick(scene, &session->input.log);
    return works;
}

/// A save that removes running state which the code still uses, and that fails from set-up too, is half of an edit: a
/// declaration has been renamed or commented out, but not yet its uses. Refusing it keeps that state for the other
/// half.
static bool is_half_done(Session *session, const Edit *edit, const Conflicts *conflicts) {
    Snapshot merged = {0};
    if (!conflicts->loses_state || !session->scene->sources.reads_latest ||
        !snapshot_take(&merged, session->scene->heap))
        return false;
    bool works = runs_from_set_up(session, edit->tick + 1, REPLAY_SAMPLE_SECONDS);
    heap_restore(session->scene->heap, merged.bytes);
    snapshot_free(&merged);
    return !works;
}

bool session_prefers_keeping(const Session *session, const Conflicts *conflicts, Tick tick) {
    ReloadMode mode = session->scene->state->config.reload;
    return mode == RELOAD_KEEP || (mode == RELOAD_AUTO && (!conflicts->first[0] || replay_is_too_slow(session, tick)));
}

/// Whether the merged state stands. If not, the edit's mode and reason say what happens instead.
static bool accepts_merge(const Session *session, Edit *edit, KeepResult result, const Conflicts *conflicts) {
    memcpy(edit->report.reason, conflicts->first, sizeof edit->report.reason);
    edit->mode = result == KEEP_DONE ? session->scene->state->config.reload : RELOAD_REPLAY; // the edit may set it
    return result == KEEP_DONE && (edit->must_keep || session_prefers_keeping(session, conflicts, edit->tick));
}

static void keep(Session *session, Edit *edit, const Conflicts *conflicts) {
    Reloads *reloads = &session->reloads;
    bool is_in_past = edit->tick < session->history.simulated && session->scene->state->config.loop == 0;
    if (is_in_past && !reloads->has_set_aside) reloads->has_set_aside = session_set_aside(session, "the new course");
    keep_ghosts(session, edit->tick);
    session->scene->state->picture_is_old = edit->tick > 0;
    adopt_heap(session);
    reloads->may_retry = edit->mode == RELOAD_AUTO && !edit->must_keep;
    if (conflicts->all[0]) memcpy(reloads->stale_reason, conflicts->all, sizeof reloads->stale_reason);
    EditMarker marker = {edit->tick, reloads->stale_reason[0] ? EDIT_KEPT_STALE : EDIT_KEPT, edit->has_new_code};
    history_mark_edit(&session->history, marker, reloads->is_dragging);
    memcpy(edit->report.reason, reloads->stale_reason, sizeof edit->report.reason);
    session_report(session, &edit->report, reloads->stale_reason[0] ? OUTCOME_STALE : OUTCOME_KEPT);
}

static bool keep_replay_or_restart(Session *session, Edit *edit) {
    if (session->state == SESSION_BLANK) return restart(session, edit);
    bool may_keep = edit->must_keep || edit->mode == RELOAD_AUTO || edit->mode == RELOAD_KEEP;
    if (may_keep && edit->tick == session_tick(session)) {
        Conflicts conflicts = {0};
        session->scene->effects = EFFECTS_NONE;
        session_follow_recording(session, edit->tick);
        if (!keep_make_room(session->scene)) return false;
        KeepResult result = keep_state(session->scene, KEEP_SEARCH, &conflicts);
        if (result == KEEP_BROKEN || is_half_done(session, edit, &conflicts)) return false;
        if (accepts_merge(session, edit, result, &conflicts)) {
            keep(session, edit, &conflicts);
            return true;
        }
    }
    return edit->mode == RELOAD_RESTART ? restart(session, edit) : replay(session, edit);
}

/// If it fails, the error is shown and nothing else has changed.
static bool apply_edit(Session *session, Edit edit) {
    Scene *scene = session->scene;
    Reloads *reloads = &session->reloads;
    if (!reloads->is_dragging) {
        reloads->has_set_aside = false;
        reloads->stale_reason[0] = '\0';
    }
    edit.must_keep |= reloads->must_keep && edit.mode == RELOAD_UNSET;
    reloads->must_keep = false;
    edit.has_new_code |= scene->state->version < reloads->saved_version;
    if (edit.mode == RELOAD_UNSET) edit.mode = scene->state->config.reload;
    edit.tick = session->state == SESSION_REPLAYING ? session->goal : session_tick(session);
    if (reloads->unreached_goal > edit.tick) edit.tick = reloads->unreached_goal;
    if (!session_save_heap(session)) {
        Failure failure = {.message = "not enough memory to try the change"};
        snprintf(failure.file, sizeof failure.file, "%s", scene->options.path);
        session_fail(session, &failure);
        return false;
    }
    if (keep_replay_or_restart(session, &edit)) return true;
    session_restore_heap(session);
    session_fail(session, &scene->failure);
    return false;
}

static bool apply_new_version(Session *session, Edit edit) {
    session->reloads.version++;
    if (apply_edit(session, edit)) return true;
    session->reloads.version--;
    return false;
}

static ReportParts report_for_save(const Scene *scene, const char *path) {
    ReportParts report = {0};
    snprintf(report.subject, sizeof report.subject, "reloaded %s", scene_relative_path(scene, path));
    return report;
}

void session_reload(Session *session, ReloadMode mode, const char *saved_path) {
    Scene *scene = session->scene;
    Edit edit = {mode, report_for_save(scene, saved_path ? saved_path : scene->options.path)};
    session->reloads.is_dragging = false;
    scene->sources.reads_latest = true;
    edit.has_new_code = sources_have_changed(&scene->sources);
    bool works = edit.has_new_code ? apply_new_version(session, edit) : apply_edit(session, edit);
    if (works && edit.has_new_code) session->reloads.saved_version = session->reloads.version;
    scene->sources.reads_latest = false;
    session->error_source = works ? ERROR_NONE : ERROR_IN_SAVE;
    if (works) drop_removed_calls(scene);
    if (works) sources_accept(&scene->sources);
}

bool session_poll(Session *session) {
    const char *saved = sources_poll(&session->scene->sources, clock_now());
    if (saved) session_reload(session, RELOAD_UNSET, saved);
    return saved != NULL;
}

/// The last move has done the work, so the report is of that.
static void end_drag(Session *session, const ReportParts *subject) {
    Reloads *reloads = &session->reloads;
    ReportParts *report = session->state == SESSION_REPLAYING ? &reloads->replay.report : &reloads->unreported;
    memcpy(report->subject, subject->subject, sizeof report->subject);
    if (session->state != SESSION_REPLAYING && reloads->has_unreported)
        session_report(session, report, reloads->unreported_outcome);
}

void session_set_param(Session *session, const Param *param, const ParamValue *value, bool ends_drag) {
    Scene *scene = session->scene;
    Edit edit = {RELOAD_UNSET};
    if (ends_drag) snprintf(edit.report.subject, sizeof edit.report.subject, "set %s", param->name);
    param_log_remove(&session->history.recorded_params, param->name);
    const Param *listed = param_named(scene->params.items, scene->params.count, param->name);
    bool stays = session->reloads.is_dragging && listed && param_values_equal(&listed->value, value);
    if (stays && ends_drag) end_drag(session, &edit.report);
    else if (param_list_set(&scene->params, &scene->overrides, param, value) && apply_new_version(session, edit))
        session_clear_run_error(session);
    session->reloads.is_dragging = !ends_drag;
}

/// If the newest code cannot be set up here, the old code goes on as if it were the newest.
static void bring_in_newest_code(Session *session, Edit edit) {
    if (!apply_edit(session, edit)) adopt_heap(session);
}

void session_update_code(Session *session) {
    bring_in_newest_code(session, (Edit){RELOAD_UNSET});
    ReportParts report = {"played on under the newest code"};
    memcpy(report.reason, session->reloads.stale_reason, sizeof report.reason);
    if (report.reason[0]) session_report(session, &report, OUTCOME_STALE);
}

void session_keep_newest_code(Session *session, const ReportParts *report) {
    bring_in_newest_code(session, (Edit){RELOAD_UNSET, *report, .must_keep = true});
}

void session_end_replay(Session *session) {
    Replay *replay = &session->reloads.replay;
    if (replay->drops_saved_run) saved_runs_drop_last(&session->saved_runs);
    replay->may_give_up &= !replay->drops_saved_run;
    replay->drops_saved_run = false;
    session_report(session, &replay->report,
                   session_tick(session) < session->goal ? OUTCOME_STOPPED : OUTCOME_REPLAYED);
}

/// The slowest tick is left out of the estimate, since one may do work that the others do not repeat.
void session_pace_replay(Session *session, double seconds) {
    Replay *replay = &session->reloads.replay;
    replay->seconds += seconds;
    replay->slowest_tick_seconds = real_max(replay->slowest_tick_seconds, seconds);
    double sample = replay->seconds - replay->slowest_tick_seconds;
    Tick done = session_tick(session);
    if (!replay->may_give_up || sample < REPLAY_SAMPLE_SECONDS ||
        sample / (double)(done - 1) * (double)(session->goal - done) <= MAX_REPLAY_SECONDS)
        return;
    ReportParts report = replay->report;
    replay->may_give_up = replay->drops_saved_run = false;
    if (!session_exchange_run(session, UNDO)) return;
    saved_runs_drop_undone(&session->saved_runs);
    session_keep_newest_code(session, &report);
}

/// Whether the newest code gets from set-up through tick `failed`. It leaves everything as it was.
static bool replay_would_work(Session *session, Tick failed) {
    if (replay_is_too_slow(session, failed) || !session_save_heap(session)) return false;
    bool works = runs_from_set_up(session, failed, MAX_REPLAY_SECONDS) && session_tick(session) == failed;
    session_restore_heap(session);
    return works;
}

bool session_retry_by_replay(Session *session, Tick failed) {
    Edit edit = {RELOAD_REPLAY, report_for_save(session->scene, session->scene->options.path), failed - 1};
    snprintf(edit.report.reason, sizeof edit.report.reason, "the kept state led to an error");
    if (!replay_would_work(session, failed)) return false;
    if (session->input.last_tick < failed) session->input.last_tick = failed; // its input is logged already
    session->reloads.has_set_aside = false;
    if (replay(session, &edit)) return true;
    session_restore_heap(session);
    return false;
}
