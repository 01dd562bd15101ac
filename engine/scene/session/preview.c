/// Running code only to show what it would give. The heap is restored afterwards.
#include "scene/session/session_private.h"

#include "platform/clock.h"
#include "scene/session/rerun.h"

void session_look_ahead(Session *session, Tick ticks, double seconds) {
    History *history = &session->history;
    SeriesList *series = &session->scene->series;
    Tick end = session_tick(session) + ticks;
    if (session->state != SESSION_READY) return;
    history_drop_prediction(history, series);
    history->predicted = tick_min(end, history->simulated);
    // From before an edit, the future on show is the one that happened, and then what follows it.
    Rerun rerun = {session};
    rerun_plan(&rerun, &(RerunPlan){history->simulated, end, series});
    if (end <= history->simulated || !rerun_enter(&rerun)) return;
    for (double start = clock_now(); rerun_step(&rerun) && clock_now() - start < seconds;) continue;
    history->predicted = tick_max(history->predicted, rerun.tick);
    series_truncate(series, history->predicted);
    rerun_free(&rerun);
    rerun_leave(&rerun);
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
