/// Creating a session, and what it tells the user.
#include "scene/session/session_private.h"

#include "base/error.h"
#include "platform/host.h"

#include <inttypes.h>
#include <stdlib.h>

Session *session_create(SceneOptions options, bool is_live, LobError *error) {
    Session *session = malloc(sizeof *session);
    if (!session) {
        error_no_memory(error);
        return NULL;
    }
    *session = (Session){NULL, is_live, .state = SESSION_BLANK, .recorded_length = -1};
    options.keeps_locals |= is_live;
    session->scene = scene_create(options, error);
    if (session->scene) return session;
    free(session);
    return NULL;
}

void session_destroy(Session *session) {
    if (!session) return;
    scene_destroy(session->scene);
    recorder_free(&session->input);
    history_free(&session->history);
    saved_runs_free(&session->saved_runs);
    snapshot_free(&session->saved_heap);
    free(session);
}

void session_fail(Session *session, const Failure *failure) {
    if (session->scene->wants_quit) return; // os.exit stops a script as an error does
    session->failure = *failure;
    if (session->error_source == ERROR_NONE) session->error_source = ERROR_IN_RUN;
    failure_print(failure);
}

void session_clear_run_error(Session *session) {
    if (session->error_source == ERROR_IN_RUN) session->error_source = ERROR_NONE;
}

const char *session_shortcut_prefix(const Session *session) {
    bool needs_shift = session->scene->reads_ctrl;
    if (host_has_command_key()) return needs_shift ? "Cmd+Shift+" : "Cmd+";
    return needs_shift ? "Ctrl+Shift+" : "Ctrl+";
}

void session_report(Session *session, const ReportParts *report, Outcome outcome) {
    Reloads *reloads = &session->reloads;
    reloads->has_unreported = !report->subject[0];
    if (reloads->has_unreported) {
        reloads->unreported = *report;
        reloads->unreported_outcome = outcome;
        return;
    }
    reloads->outcome = outcome;
    Tick tick = session_tick(session);
    char what[80] = "restarted";
    if (outcome == OUTCOME_STALE)
        snprintf(what, sizeof what, "kept state, but it may be stale; %sEnter replays",
                 session_shortcut_prefix(session));
    else if (outcome == OUTCOME_KEPT) snprintf(what, sizeof what, "kept state");
    else if (outcome == OUTCOME_REPLAYED)
        snprintf(what, sizeof what, "replayed %" PRId64 " tick%s", tick, tick == 1 ? "" : "s");
    else if (outcome == OUTCOME_STOPPED)
        snprintf(what, sizeof what, "replayed %" PRId64 " ticks of %" PRId64, tick, session->goal);
    else if (outcome == OUTCOME_RESTORED) snprintf(what, sizeof what, "back at tick %" PRId64, tick);
    snprintf(reloads->report, sizeof reloads->report, report->reason[0] ? "%.150s: %s (%s)" : "%.150s: %s%s",
             report->subject, what, report->reason);
    reloads->report_count++;
    fprintf(stderr, "%s\n", reloads->report);
}

bool session_save_heap(Session *session) {
    session->saved_tick = session_tick(session);
    return snapshot_take(&session->saved_heap, session->scene->heap);
}

void session_restore_heap(Session *session) {
    heap_restore(session->scene->heap, session->saved_heap.bytes);
}

void session_forget_after(Session *session, Tick tick) {
    session->revision++;
    history_truncate(&session->history, &session->scene->series, tick);
}
