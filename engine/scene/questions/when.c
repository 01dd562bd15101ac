#include "scene/questions/when.h"

static bool plan(Question *question) {
    When *when = (When *)question;
    if (question->rerun.state == RERUN_FAILED) return question_fail(question);
    if (question->rerun_count > 0) return false;
    rerun_plan(&question->rerun, &(RerunPlan){0, when->last});
    return true;
}

static bool look(Question *question, Tick tick) {
    When *when = (When *)question;
    Value value;
    LobError why;
    if (!question_read(question, &when->condition, &value)) return false;
    if (value_holds(&value)) when->found = tick;
    if (rerun_is_at_end(&question->rerun) && probe_explain(&when->condition, question_scene(question), &why))
        return question_give_up(question, "%.80s: %s", when->condition.text, why.message);
    return when->found < 0;
}

When when_ask(Session *session, const char *condition, Tick last) {
    return (When){question_new(session, plan, look), {condition}, last, -1};
}

void when_free(When *when) {
    question_close(&when->question);
    probe_free(&when->condition);
}
