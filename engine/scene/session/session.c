/// Creating a session, and what it tells the user.
#include "scene/session/session_private.h"

#include "base/error.h"

#include <stdlib.h>

Session *session_create(SceneOptions options, bool is_live, LobError *error) {
    Session *session = malloc(sizeof *session);
    if (!session) {
        error_no_memory(error);
        return NULL;
    }
    *session = (Session){scene_create(options, error), is_live, SESSION_BLANK};
    if (session->scene) return session;
    free(session);
    return NULL;
}

void session_destroy(Session *session) {
    if (!session) return;
    scene_destroy(session->scene);
    recorder_free(&session->input);
    history_free(&session->history);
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

void session_report(Session *session, const ReportParts *report, const char *outcome) {
    Reloads *reloads = &session->reloads;
    if (!report->subject[0]) return;
    snprintf(reloads->report, sizeof reloads->report, report->reason[0] ? "%.150s: %.40s (%.200s)" : "%.150s: %.40s%s",
             report->subject, outcome, report->reason);
    reloads->report_count++;
    fprintf(stderr, "%s\n", reloads->report);
}

bool session_save_heap(Session *session) {
    return snapshot_take(&session->saved_heap, session->scene->heap);
}

void session_restore_heap(Session *session) {
    heap_restore(session->scene->heap, session->saved_heap.bytes);
}

void session_forget_after(Session *session, Tick tick) {
    history_truncate(&session->history, &session->scene->series, tick);
}
