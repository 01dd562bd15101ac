#include "scene/questions/why.h"

static bool search(Question *question, Tick tick) {
    Why *why = (Why *)question;
    Value value;
    LobError error;
    if (!question_read(question, &why->probe, &value)) return false;
    if (tick > question->rerun.plan.first && value.digest != why->previous.digest) {
        why->tick = tick;
        why->before = why->previous;
    }
    if (why->tick == tick || why->tick == 0) why->after = value;
    why->previous = value;
    bool has_seen_all = why->unsearched == 0 && rerun_is_at_end(&question->rerun);
    return !has_seen_all || why->tick > 0 || !probe_explain(&why->probe, question_scene(question), &error) ||
           question_give_up(question, "%.80s: %s", why->probe.text, error.message);
}

static bool trace(Question *question, Tick tick) {
    (void)tick;
    Why *why = (Why *)question;
    const InputLog *log = &question->rerun.session->input.log;
    return culprit_narrow(&why->culprit, &why->probe, question_scene(question), log) || question_fail(question);
}

static bool plan(Question *question) {
    Why *why = (Why *)question;
    Rerun *rerun = &question->rerun;
    if (rerun->state == RERUN_FAILED) return question_fail(question);
    if (why->tick > 0) {
        question->look = trace;
        rerun_plan(rerun, &(RerunPlan){why->tick - 1, why->tick - 1});
        return why->culprit.verdict == VERDICT_OPEN;
    }
    if (why->unsearched == 0 && question->rerun_count > 0) return false;
    const PackedSnapshot *snapshot = snapshots_before(&rerun->session->history.snapshots, why->unsearched - 1);
    rerun_plan(rerun, &(RerunPlan){snapshot ? snapshot->tick : 0, why->unsearched});
    why->unsearched = rerun->plan.first;
    return true;
}

void why_ask(Why *why, Session *session, const char *expression, Tick tick) {
    *why = (Why){question_new(session, plan, search), {expression}, tick};
}

void why_place(const Why *why, char *text, size_t size) {
    const Failure *place = &why->culprit.place;
    if (why->tick == 0) snprintf(text, size, "set-up");
    else if (why->culprit.verdict == VERDICT_UNCHANGED) snprintf(text, size, "a slider or a save");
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
