#include "app/workbench/playback/param_move.h"

void param_move_to(ParamMove *move, double value) {
    move->is_pending |= value != move->param.value;
    move->param.value = value;
}

bool param_move_apply(ParamMove *move, Session *session) {
    bool has_ended = move->is_unfinished && !move->is_held;
    if (!move->is_pending && !has_ended) return false;
    session_set_param(session, &move->param, move->param.value, !move->is_held);
    move->is_pending = false;
    move->is_unfinished = move->is_held;

    // If the slider was drawn at a tick from before its default was edited, the session has just dropped the value as
    // out of date. Send it again, with the new default.
    const Param *newest = param_named(&session->scene->state->params, move->param.name);
    if (newest && newest->current && newest->kind == move->param.kind &&
        newest->default_value != move->param.default_value) {
        move->param.default_value = newest->default_value;
        move->is_pending = true;
    }
    return true;
}
