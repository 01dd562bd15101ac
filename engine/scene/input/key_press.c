#include "scene/input/key_press.h"

#include "scene/input/input_names.h"

#include <stdio.h>

static bool is_of(const InputEvent *event, int code) {
    return event->kind == EVENT_BUTTON && event->code == code;
}

/// The index of the first event from `index` on that puts the key down, or up; the log's count if there is none.
static size_t find_next(const InputLog *log, size_t index, int code, bool down) {
    while (index < log->count && !(is_of(&log->events[index], code) && event_is_press(&log->events[index]) == down))
        index++;
    return index;
}

bool key_press_at(const InputLog *log, size_t index, KeyPress *press) {
    const InputEvent *event = &log->events[index];
    if (!event_is_press(event)) return false;
    size_t before = index;
    while (before > 0 && !is_of(&log->events[before - 1], event->code)) before--;
    if (before > 0 && event_is_press(&log->events[before - 1])) return false;
    size_t release = find_next(log, index, event->code, false), next = find_next(log, release, event->code, true);
    Tick down = event->tick, up = release < log->count ? log->events[release].tick : NO_TICK;
    Tick earliest = tick_min(before > 0 ? log->events[before - 1].tick + 1 : 1, down);
    Tick latest = next < log->count ? tick_max(down + log->events[next].tick - 1 - up, down) : NO_TICK;
    *press = (KeyPress){index, release, event->code, down, up, earliest, latest};
    return true;
}

void key_press_name(const KeyPress *press, char *name, size_t size) {
    static const char *const words[] = {[DEVICE_KEY] = "key", [DEVICE_MOUSE] = "button", [DEVICE_PAD] = "pad"};
    Device device = device_of_button(press->code);
    const char *key = input_name(device, press->code);
    snprintf(name, size, "%s %s", words[device], key ? key : "?");
}

/// After the events of its own tick.
static bool insert(InputLog *log, InputEvent event) {
    if (!input_log_add(log, event)) return false;
    size_t place = log->count - 1;
    for (; place > 0 && log->events[place - 1].tick > event.tick; place--) log->events[place] = log->events[place - 1];
    log->events[place] = event;
    return true;
}

bool key_press_shift(const KeyPress *press, Tick by, const InputLog *log, Tick first, Tick last, InputLog *shifted) {
    shifted->count = 0;
    for (size_t i = input_log_up_to(log, first - 1); i < log->count && log->events[i].tick <= last; i++) {
        bool is_part = i >= press->index && i <= press->release && is_of(&log->events[i], press->code);
        if (!is_part && !input_log_add(shifted, log->events[i])) return false;
    }
    return insert(shifted, (InputEvent){press->down + by, EVENT_BUTTON, press->code, {1}}) &&
           (press->up == NO_TICK || insert(shifted, (InputEvent){press->up + by, EVENT_BUTTON, press->code}));
}
