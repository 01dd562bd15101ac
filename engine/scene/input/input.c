#include "scene/input/input.h"

#include "base/context.h"

#include <stdlib.h>
#include <string.h>

InputEvent orbit_event(Orbit orbit) {
    return (InputEvent){0, EVENT_ORBIT, 0, {orbit.yaw, orbit.pitch, orbit.zoom, orbit.pan.x, orbit.pan.y, orbit.pan.z}};
}

static void apply_button(Input *input, int code, bool down) {
    if (input->down[code] == down) return;
    input->down[code] = down;
    (down ? input->pressed : input->released)[code] = true;
}

static void apply_mouse(Input *input, LobVec2 position) {
    if (input->mouse_known) input->mouse_delta = lob_vec2_add(input->mouse_delta, lob_vec2_sub(position, input->mouse));
    input->mouse = position;
    input->mouse_known = true;
}

void input_apply(Input *input, const InputEvent *event) {
    const double *v = event->values;
    switch (event->kind) {
    case EVENT_BUTTON: apply_button(input, event->code, v[0] != 0); break;
    case EVENT_MOUSE: apply_mouse(input, lob_vec2(v[0], v[1])); break;
    case EVENT_WHEEL: input->wheel += v[0]; break;
    case EVENT_AXIS: input->axes[event->code] = v[0]; break;
    case EVENT_SIZE: input->size = lob_vec2(v[0], v[1]); break;
    case EVENT_ORBIT: input->orbit = (Orbit){v[0], v[1], v[2], {v[3], v[4], v[5]}}; break;
    }
}

size_t input_log_up_to(const InputLog *log, Tick tick) {
    return tick_count_up_to(log->events, log->count, sizeof(InputEvent), tick);
}

void input_play(Input *input, const InputLog *log, Tick tick) {
    memset(input->pressed, 0, sizeof input->pressed);
    memset(input->released, 0, sizeof input->released);
    input->mouse_delta = lob_vec2(0, 0);
    input->wheel = 0;
    for (size_t i = input_log_up_to(log, tick - 1); i < log->count && log->events[i].tick == tick; i++)
        input_apply(input, &log->events[i]);
}

bool input_log_add(InputLog *log, InputEvent event) {
    if (!memory_reserve(NULL, &log->events, &log->capacity, log->count + 1, sizeof event)) return false;
    log->events[log->count++] = event;
    return true;
}

static bool add_if_different(InputLog *log, Tick tick, InputEvent from, InputEvent to) {
    to.tick = tick;
    for (size_t i = 0; i < COUNT_OF(to.values); i++)
        if (from.values[i] != to.values[i]) return input_log_add(log, to);
    return true;
}

static InputEvent pair_event(EventKind kind, LobVec2 pair) {
    return (InputEvent){0, kind, 0, {pair.x, pair.y}};
}

bool input_log_difference(InputLog *log, Tick tick, const Input *from, const Input *to) {
    bool added = add_if_different(log, tick, orbit_event(from->orbit), orbit_event(to->orbit));
    if (to->size.x > 0)
        added &= add_if_different(log, tick, pair_event(EVENT_SIZE, from->size), pair_event(EVENT_SIZE, to->size));
    LobVec2 mouse = from->mouse_known ? from->mouse : lob_vec2(NAN, NAN);
    if (to->mouse_known)
        added &= add_if_different(log, tick, pair_event(EVENT_MOUSE, mouse), pair_event(EVENT_MOUSE, to->mouse));
    for (int code = 0; code < BUTTON_COUNT; code++)
        if (from->down[code] != to->down[code])
            added &= input_log_add(log, (InputEvent){tick, EVENT_BUTTON, code, {to->down[code]}});
    for (int code = 0; code < PAD_AXIS_COUNT; code++)
        if (from->axes[code] != to->axes[code])
            added &= input_log_add(log, (InputEvent){tick, EVENT_AXIS, code, {to->axes[code]}});
    return added;
}

void input_log_truncate(InputLog *log, Tick last) {
    log->count = input_log_up_to(log, last);
}

void input_log_free(InputLog *log) {
    free(log->events);
    *log = (InputLog){0};
}
