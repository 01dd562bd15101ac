#include "scene/questions/question.h"

#include "platform/clock.h"

#include <stdarg.h>

Question question_new(Session *session, PlanNext *plan, LookAtTick *look) {
    return (Question){plan, look, {session}, NO_TICK, true};
}

bool question_has_work(const Question *question) {
    return question->is_open && (question->rerun.state != RERUN_RUNNING || question->rerun.tick < question->pause_at);
}

/// A script that had to be stopped would hold up every later rerun too.
static void step(Question *question) {
    Rerun *rerun = &question->rerun;
    question->ticks_run += rerun->state == RERUN_RUNNING;
    if (rerun_step(rerun)) {
        bool is_wanted = rerun->tick >= rerun->plan.first || rerun_is_at_end(rerun);
        if (is_wanted && (!question->look(question, rerun->tick) || rerun_is_at_end(rerun))) rerun->state = RERUN_IDLE;
    } else if (rerun->state == RERUN_FAILED && question_scene(question)->failure.is_stop) {
        question_fail(question);
    } else if (question->plan(question)) {
        question->rerun_count++;
    } else {
        question_close(question);
    }
}

/// A slice that ends between two reruns has no heap to keep, so it takes that chance from halfway on.
static bool has_time(const Rerun *rerun, double used, double seconds) {
    if (rerun->state == RERUN_PLANNED) return true;
    return used < (rerun->state == RERUN_IDLE ? seconds / 2 : seconds);
}

void question_work(Question *question, double seconds) {
    if (!question_has_work(question)) return;
    if (!rerun_enter(&question->rerun)) {
        question_give_up(question, "not enough memory");
        return;
    }
    double start = clock_now();
    do step(question);
    while (question_has_work(question) && has_time(&question->rerun, clock_now() - start, seconds));
    rerun_leave(&question->rerun);
}

void question_close(Question *question) {
    question->is_open = false;
    rerun_free(&question->rerun);
}

bool question_give_up(Question *question, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(question->problem.message, sizeof question->problem.message, format, arguments);
    va_end(arguments);
    question_close(question);
    return false;
}

bool question_fail(Question *question) {
    const Scene *scene = question_scene(question);
    const Failure *failure = &scene->failure;
    const char *file = scene_relative_path(scene, failure->file);
    if (failure->line == 0) return question_give_up(question, "%s: %s", file, failure->message);
    return question_give_up(question, "%s:%d: %s", file, failure->line, failure->message);
}

bool question_read(Question *question, Probe *probe, Value *value) {
    return probe_read(probe, question_scene(question), value) ||
           question_give_up(question, "%.80s: %s", probe->text, probe->error.message);
}
