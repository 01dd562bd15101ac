#include "scene/input/recorder.h"

void recorder_take(InputRecorder *recorder, InputEvent event, bool is_paused) {
    bool is_change = event.kind == EVENT_BUTTON && recorder->devices.down[event.code] != event_is_press(&event);
    if (!is_paused && (is_change || event.kind == EVENT_WHEEL)) input_log_add(&recorder->pending, event);
    input_apply(&recorder->devices, &event);
}

bool recorder_is_live(const InputRecorder *recorder, Tick now) {
    for (size_t i = 0; i < recorder->pending.count; i++)
        if (event_is_press(&recorder->pending.events[i])) return true;
    return now >= recorder->last_tick;
}

void recorder_log_next_tick(InputRecorder *recorder, Tick now, Input current) {
    recorder->last_tick = now;
    input_log_truncate(&recorder->log, now);
    for (size_t i = 0; i < recorder->pending.count; i++) {
        InputEvent event = recorder->pending.events[i];
        event.tick = now + 1;
        // If the old log held this key down, release it first, so that the scene sees a press.
        if (event_is_press(&event) && current.down[event.code])
            input_log_add(&recorder->log, (InputEvent){event.tick, EVENT_BUTTON, event.code});
        input_log_add(&recorder->log, event);
        input_apply(&current, &event);
    }
    input_log_difference(&recorder->log, now + 1, &current, &recorder->devices);
}

void recorder_drop_pending(InputRecorder *recorder) {
    recorder->pending.count = 0;
}

void recorder_clear(InputRecorder *recorder) {
    recorder->log.count = recorder->pending.count = 0;
    recorder->last_tick = 0;
}

void recorder_free(InputRecorder *recorder) {
    input_log_free(&recorder->log);
    input_log_free(&recorder->pending);
}
