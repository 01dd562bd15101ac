#include "scene/questions/inspection.h"

static bool plan(Question *question) {
    Inspection *inspection = (Inspection *)question;
    Tick first = inspection->tick - question->rerun_count;
    if (question->rerun_count > inspection->looks_back || first < 0) return false;
    rerun_plan(&question->rerun, &(RerunPlan){first, inspection->tick});
    return true;
}

static void exchange(Rows *a, Rows *b) {
    Rows other = *a;
    *a = *b;
    *b = other;
}

static bool look(Question *question, Tick tick) {
    Inspection *inspection = (Inspection *)question;
    Rows *read = tick < inspection->tick ? &inspection->before : &inspection->scratch;
    if (!tree_read(question_scene(question), &inspection->view, read)) return question_fail(question);
    if (tick < inspection->tick) return true;
    if (question->rerun.plan.first < tick) rows_compare(read, &inspection->before);
    else if (!inspection->looks_back) rows_compare(read, &inspection->rows);
    exchange(read, &inspection->rows);
    return true;
}

void inspection_ask(Inspection *inspection, Session *session, bool looks_back) {
    question_close(&inspection->question);
    inspection->question = question_new(session, plan, look);
    inspection->tick = session_tick(session);
    inspection->looks_back = looks_back;
}

void inspection_free(Inspection *inspection) {
    question_close(&inspection->question);
    tree_view_free(&inspection->view);
    rows_free(&inspection->rows);
    rows_free(&inspection->before);
    rows_free(&inspection->scratch);
}

bool inspect_body_at(Session *session, const View *view, LobVec2 position, Expression *found) {
    Rerun loan = {session};
    if (session->state == SESSION_BLANK || !rerun_enter(&loan)) return false;
    bool is_found = tree_pick(session->scene, view, position, found) && found->text[0];
    rerun_leave(&loan);
    return is_found;
}

bool inspect_value(Session *session, const char *expression, Value *value, LobError *error) {
    Rerun loan = {session};
    Probe probe = {expression};
    if (!rerun_enter(&loan)) return error_no_memory(error);
    session->scene->effects = EFFECTS_NONE;
    bool is_read = probe_read(&probe, session->scene, value);
    if (!is_read) *error = probe.error;
    is_read = is_read && !probe_explain(&probe, session->scene, error);
    rerun_leave(&loan);
    probe_free(&probe);
    return is_read;
}
