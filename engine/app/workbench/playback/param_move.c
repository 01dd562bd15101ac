#include "app/workbench/playback/param_move.h"

void param_move_to(ParamMove *move, const ParamValue *value) {
    move->is_pending |= !param_values_equal(value, &move->param.value);
    move->param.value = *value;
}

bool param_move_apply(ParamMove *move, Session *session) {
    bool has_ended = move->is_unfinished && !move->is_held;
    if (!move->is_pending && !has_ended) return false;
    session_finish_seek(session);
    session_set_param(session, &move->param, &move->param.value, !move->is_held);
    move->is_pending = false;
    move->is_unfinished = move->is_held;
    return true;
}
