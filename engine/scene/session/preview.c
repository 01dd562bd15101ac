/// Running code only to show what it would give. The heap is restored afterwards.
#include "scene/session/session_private.h"

#include "platform/clock.h"

/// Returns the last tick that ran, and leaves the heap there.
static Tick run_ahead(Session *session, Tick end, double seconds) {
    Scene *scene = session->scene;
    History *history = &session->history;
    // From before an edit, the future on show is the one that happened, and then what follows it.
    const PackedSnapshot *latest = snapshots_before(&history->snapshots, history->simulated);
    if (latest && latest->tick > session_tick(session)) snapshots_restore(&history->snapshots, latest, scene->heap);
    scene->effects = EFFECTS_TRACES_ONLY;
    Tick reached = session_tick(session);
    double start = clock_now();
    while (reached < end && clock_now() - start < seconds && scene_tick(scene, &session->input.log)) reached++;
    return reached;
}

void session_look_ahead(Session *session, Tick ticks, double seconds) {
    History *history = &session->history;
    Tick end = session_tick(session) + ticks;
    if (session->state != SESSION_READY) return;
    history_drop_prediction(history, &session->scene->series);
    history->predicted = end < history->simulated ? end : history->simulated;
    if (end <= history->simulated || !session_save_heap(session)) return;
    Tick reached = run_ahead(session, end, seconds);
    if (reached > history->predicted) history->predicted = reached;
    series_truncate(&session->scene->series, history->predicted);
    session_restore_heap(session);
}

bool session_begin_preview(Session *session) {
    Scene *scene = session->scene;
    if (!scene->state->picture_is_old || !session_save_heap(session)) return false;
    scene->effects = EFFECTS_NONE;
    if (scene_draw_again(scene)) return true;
    // The next tick will report the error. Until then, the old picture stays.
    session_restore_heap(session);
    scene->state->picture_is_old = false;
    return false;
}

void session_end_preview(Session *session) {
    session_restore_heap(session);
}
