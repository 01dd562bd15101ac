/// Setting a run aside before it is replaced, and bringing it back.
#include "scene/session/session_private.h"

/// A view of the session's run, whose heap is `saved_heap`. It owns nothing.
static SavedRun current_run(const Session *session, const char *replaced_by) {
    return (SavedRun){session->saved_heap, session->input.log,     session->input.last_tick,
                      session->history,    session->scene->series, replaced_by};
}

bool session_set_aside(Session *session, const char *replaced_by) {
    if (!session->is_live || session->state == SESSION_BLANK || session->input.last_tick == 0) return false;
    SavedRun run = current_run(session, replaced_by);
    bool is_saved = saved_runs_add(&session->saved_runs, &run);
    session->history.snapshots.reserved = session->saved_runs.bytes;
    return is_saved;
}

const char *session_exchange_run(Session *session, UndoDirection direction) {
    if (!session_save_heap(session)) return NULL;
    SavedRun current = current_run(session, NULL), run;
    if (!saved_runs_exchange(&session->saved_runs, direction, &current, &run)) return NULL;
    heap_restore(session->scene->heap, run.heap.bytes);
    snapshot_free(&run.heap);
    input_log_free(&session->input.log);
    history_free(&session->history);
    series_free(&session->scene->series);
    session->input.log = run.log;
    session->input.last_tick = run.last_tick;
    session->history = run.history;
    session->history.snapshots.reserved = session->saved_runs.bytes;
    session->scene->series = run.series;
    session->revision++;

    history_drop_prediction(&session->history, &session->scene->series);
    recorder_drop_pending(&session->input);
    session_clear_run_error(session);
    session->state = SESSION_READY;
    session->reloads.unreached_goal = 0;
    session->reloads.may_retry = session->reloads.replay.drops_saved_run = false;
    return run.replaced_by;
}

/// At the run's end the newest code is merged at once. In its past, playing on under newer code would replace the run
/// again, so the session pauses there.
bool session_undo(Session *session, UndoDirection direction) {
    const char *replaced_by = session_exchange_run(session, direction);
    if (!replaced_by) return false;
    session->reloads.is_dragging = false;
    ReportParts report = {0};
    snprintf(report.subject, sizeof report.subject, "%s %s", direction == UNDO ? "undid" : "redid", replaced_by);
    bool has_old_code = session->scene->state->version != session->reloads.version;
    if (has_old_code && session_tick(session) >= session->history.simulated) {
        session_keep_newest_code(session, &report);
        return true;
    }
    session->is_paused |= has_old_code;
    session->reloads.must_keep = has_old_code;
    session_report(session, &report, OUTCOME_RESTORED);
    return true;
}
