#include "scene/questions/why.h"

static bool plan(Question *question) {
    Why *why = (Why *)question;
    Rerun *rerun = &question->rerun;
    if (rerun->state == RERUN_FAILED) return question_fail(question);
    if (why->is_tracing || why->unsearched < 0) return false;
    why->is_tracing = why->tick > 0;
    const PackedSnapshot *snapshot = snapshots_before(&rerun->session->history.snapshots, why->unsearched - 1);
    Tick first = snapshot ? snapshot->tick : 0;
    rerun_plan(rerun,
               why->is_tracing ? &(RerunPlan){why->tick - 1, why->tick - 1} : &(RerunPlan){first, why->unsearched});
    why->unsearched = first > 0 ? first : why->is_tracing ? 0 : -1;
    return true;
}

static bool search(Why *why, Tick tick) {
    Question *question = &why->question;
    Value value;
    LobError error;
    if (!question_read(question, &why->probe, &value)) return false;
    if (tick > question->rerun.plan.first && value.digest != why->previous.digest) {
        why->tick = tick;
        why->before = why->previous;
        why->unsearched = 0;
    }
    if (why->tick == tick || why->tick == 0) why->after = value;
    why->previous = value;
    bool is_over = why->unsearched < 0 && rerun_is_at_end(&question->rerun);
    return !is_over || !probe_explain(&why->probe, question_scene(question), &error) ||
           question_give_up(question, "%.80s: %s", why->probe.text, error.message);
}

static bool look(Question *question, Tick tick) {
    Why *why = (Why *)question;
    if (!why->is_tracing) return search(why, tick);
    const InputLog *log = &question->rerun.session->input.log;
    return !culprit_find(&why->culprit, &why->probe, question_scene(question), log) && question_fail(question);
}

void why_ask(Why *why, Session *session, const char *expression) {
    *why = (Why){question_new(session, plan, look), {expression}, session_tick(session)};
}

void why_place(const Why *why, char *text, size_t size) {
    const Failure *place = &why->culprit.place;
    if (why->tick == 0) snprintf(text, size, "set-up");
    else if (!why->culprit.is_found) snprintf(text, size, "a slider or a save");
    else if (place->line == 0) snprintf(text, size, "the input or the time");
    else snprintf(text, size, "%s:%d", scene_relative_path(question_scene(&why->question), place->file), place->line);
}

void why_change(const Why *why, int digits, const char *arrow, char *text, size_t size) {
    char before[256], after[256];
    do {
        value_text(&why->before, digits, before, sizeof before);
        value_text(&why->after, digits, after, sizeof after);
    } while (strcmp(before, after) == 0 && digits++ < ALL_DIGITS);
    if (why->tick == 0) snprintf(text, size, "%s", after);
    else snprintf(text, size, "%s %s %s", before, arrow, after);
}

void why_free(Why *why) {
    question_close(&why->question);
    probe_free(&why->probe);
}
