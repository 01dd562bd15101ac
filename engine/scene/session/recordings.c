/// A session's run to and from a Recording.
#include "scene/session/session_private.h"

bool session_play_recording(Session *session, Recording *recording) {
    Overrides *overrides = &session->scene->overrides;
    ParamLog *changes = &recording->params;
    for (size_t i = 0; i < overrides->count; i++) param_log_remove(changes, overrides->items[i].name);
    if (!param_log_apply(changes, 0, 0, overrides)) return false;
    param_log_drop_through(changes, 0);
    InputRecorder *input = &session->input;
    input->log = recording->log;
    input->last_tick = tick_max(recording->length, changes->count > 0 ? changes->items[changes->count - 1].tick : 0);
    session->unplayed_params = *changes;
    if (recording->has_length) session->recorded_length = recording->length;
    recording->log = (InputLog){0};
    *changes = (ParamLog){0};
    return true;
}

/// An override that only a tick asks for is logged before it is bound.
static void bind_changes(ParamLog *log, const Overrides *overrides) {
    for (size_t i = 0; i < log->count; i++) {
        Override *logged = &log->items[i].override;
        const Override *newest = override_named(overrides, logged->name);
        if (newest && !logged->default_value.text[0]) logged->default_value = newest->default_value;
    }
}

bool session_record(const Session *session, Tick length, Recording *recording) {
    const Scene *scene = session->scene;
    const History *history = &session->history;
    *recording =
        (Recording){2, scene->state->config, true, true, scene->options.seed, length, history_first_kept_save(history)};
    const InputLog *log = &session->input.log;
    bool is_whole = marks_copy(&recording->marks, &scene->series.marks);
    marks_truncate(&recording->marks, length);
    for (size_t i = 0; is_whole && i < log->count; i++) is_whole = input_log_add(&recording->log, log->events[i]);
    const ParamLog *const logs[] = {&history->params, &session->unplayed_params};
    for (int part = 0; part < 2; part++)
        for (size_t i = 0; is_whole && i < logs[part]->count; i++)
            is_whole = param_log_add(&recording->params, logs[part]->items[i]);
    bind_changes(&recording->params, &scene->overrides);
    return is_whole;
}
