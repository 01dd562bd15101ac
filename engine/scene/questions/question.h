/// A question about a run is answered by reruns. Each kind of question, in the other files of this folder, says what to
/// run again and looks at the ticks as they pass.
#ifndef SCENE_QUESTIONS_QUESTION_H
#define SCENE_QUESTIONS_QUESTION_H

#include "base/error.h"
#include "scene/expressions/probe.h"
#include "scene/session/rerun.h"

typedef struct Question Question;

/// Called at the start, and whenever a rerun has ended or failed. It calls `rerun_plan`, or returns false if the
/// question is answered.
typedef bool PlanNext(Question *question);
/// Called with the heap at each tick that the plan wants, and at its last. False ends that rerun.
typedef bool LookAtTick(Question *question, Tick tick);

/// The first member of each kind. All zeros is a question that has not been asked.
struct Question {
    PlanNext *plan;
    LookAtTick *look;
    Rerun rerun;
    Tick pause_at;    ///< Work stops, for now, when a rerun has reached this tick.
    bool is_open;     ///< It has been asked, and has yet to be answered or given up.
    LobError problem; ///< Why it was given up; or empty.
    int rerun_count;  ///< Of those that have been planned.
    Tick ticks_run;
};

Question question_new(Session *session, PlanNext *plan, LookAtTick *look);
/// Whether `question_work` has anything to do.
bool question_has_work(const Question *question);
/// Works for about so many seconds. The session must be at a tick, with no goal.
void question_work(Question *question, double seconds);
/// Stops work, and frees what the reruns hold. What has been found stays.
void question_close(Question *question);

// For the kinds of question.

static inline Scene *question_scene(const Question *question) {
    return question->rerun.session->scene;
}

/// Closes it with a problem. Always false.
bool question_give_up(Question *question, const char *format, ...) PRINTF_LIKE(2);
/// The same, for the failure of the last rerun.
bool question_fail(Question *question);
/// Reads the probe at this tick. If the guard stops it, gives up and returns false.
bool question_read(Question *question, Probe *probe, Value *value);

#endif
