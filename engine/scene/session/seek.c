/// Reaching any tick of the run: restore the snapshot before it, and run on, muted.
#include "scene/session/session_private.h"

#include "platform/clock.h"

/// The longest that `session_finish_seek` holds up the window.
static const double MAX_FINISH_SECONDS = 5;

bool session_restore_before(Session *session, Tick tick) {
    return snapshots_restore_before(&session->history.snapshots, tick, session->scene->heap) ||
           session_set_up_again(session);
}

/// A script that reads the clock or a file may fail sooner the second time. The last good tick is then an earlier one.
static void return_to_good_tick(Session *session) {
    for (Tick good = session_tick(session) - 1; session_restore_before(session, good);
         good = session_tick(session) - 1) {
        session_forget_after(session, good);
        bool ran = true;
        while (ran && session_tick(session) < good) ran = session_run_tick(session, true);
        if (ran) return;
    }
}

/// What a script has marked just before `os.exit` has happened, though its tick never ends.
void session_roll_back(Session *session) {
    Scene *scene = session->scene;
    if (!session->is_live && !scene->wants_quit) return; // the run ends here, and writes no picture
    Marks marks = {0};
    bool keeps_marks = scene->wants_quit && marks_copy(&marks, &scene->series.marks);
    return_to_good_tick(session);
    marks_free(keeps_marks ? &scene->series.marks : &marks);
    if (keeps_marks) scene->series.marks = marks;
}

static void end_goal(Session *session) {
    if (session->state == SESSION_REPLAYING) session_end_replay(session);
    if (session_has_goal(session)) session->state = SESSION_READY;
}

void session_halt(Session *session, const Failure *failure) {
    session_fail(session, failure);
    end_goal(session);
    session->reloads.may_retry = false;
    if (session->state != SESSION_BLANK) session->state = SESSION_HALTED;
}

void session_seek(Session *session, Tick tick) {
    if (session->state == SESSION_BLANK) return;
    end_goal(session);
    recorder_drop_pending(&session->input);
    session->reloads.unreached_goal = 0;
    Tick now = session_tick(session), last = session->input.last_tick;
    tick = tick < 0 ? 0 : tick > last ? last : tick;
    if (tick == now) return;
    if (session->state == SESSION_HALTED) session_clear_run_error(session);

    const PackedSnapshot *snapshot = snapshots_before(&session->history.snapshots, tick);
    bool can_run_on = now < tick && (!snapshot || snapshot->tick <= now);
    // With no snapshot to start from, the past is run again under the newest code, and may turn out differently.
    if (!can_run_on && !snapshot && history_spans_kept_edit(&session->history) && session_save_heap(session))
        session_set_aside(session, "the replay");
    if (!can_run_on && !session_restore_before(session, tick)) return;
    session->state = SESSION_SEEKING;
    session->goal = tick;
}

static void run_toward_goal(Session *session) {
    double start = clock_now();
    if (!session_run_tick(session, true)) {
        Failure failure = session->scene->failure;
        if (session->state == SESSION_REPLAYING) session->reloads.unreached_goal = session->goal;
        session_roll_back(session);
        session_halt(session, &failure);
    } else if (session->state == SESSION_REPLAYING) {
        session_pace_replay(session, clock_now() - start);
    }
}

bool session_work(Session *session, double seconds) {
    if (!session_has_goal(session)) return true;
    for (double start = clock_now(); session_has_goal(session) && session_tick(session) < session->goal;) {
        if (clock_now() - start > seconds) return false;
        run_toward_goal(session);
    }
    end_goal(session);
    return true;
}

void session_finish_seek(Session *session) {
    if (session->state == SESSION_SEEKING && !session_work(session, MAX_FINISH_SECONDS)) session_cancel_goal(session);
}

void session_cancel_goal(Session *session) {
    if (!session_has_goal(session)) return;
    end_goal(session);
    session->is_paused = true;
}
