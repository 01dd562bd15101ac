/// A scene's input: its state at one tick, and the log of events that changes it.
#ifndef SCENE_INPUT_INPUT_H
#define SCENE_INPUT_INPUT_H

#include "render/camera.h"
#include "scene/core/tick.h"

/// Keys, mouse buttons and pad buttons are all *buttons*, numbered in one range: SDL's scancodes, then left, middle and
/// right, then SDL's game controller buttons.
enum {
    KEY_COUNT = 512,
    FIRST_MOUSE_BUTTON = KEY_COUNT,
    MOUSE_LEFT = FIRST_MOUSE_BUTTON,
    MOUSE_MIDDLE,
    MOUSE_RIGHT,
    FIRST_PAD_BUTTON,
    BUTTON_COUNT = FIRST_PAD_BUTTON + 32,
    PAD_AXIS_COUNT = 6
};

typedef enum EventKind {
    EVENT_BUTTON, ///< `code` goes down (values[0] is 1) or up.
    EVENT_MOUSE,  ///< The position: x and y.
    EVENT_WHEEL,  ///< Notches, away positive.
    EVENT_AXIS,   ///< SDL's game controller axis `code`, -1 to 1, up positive, before the dead zone.
    EVENT_SIZE,   ///< Width and height, in units.
    EVENT_ORBIT   ///< Yaw, pitch, zoom and pan.
} EventKind;

typedef struct InputEvent {
    Tick tick;
    EventKind kind;
    int code;
    double values[6];
} InputEvent;

typedef struct Input {
    bool down[BUTTON_COUNT];
    bool pressed[BUTTON_COUNT], released[BUTTON_COUNT]; ///< Within this tick.
    bool mouse_known;                                   ///< Until the mouse first moves, it is at the centre.
    LobVec2 mouse, mouse_delta;
    double wheel;
    double axes[PAD_AXIS_COUNT];
    LobVec2 size;
    Orbit orbit;
} Input;

/// In order of tick.
typedef struct InputLog {
    InputEvent *events;
    size_t count, capacity;
} InputLog;

static inline bool event_is_press(const InputEvent *event) {
    return event->kind == EVENT_BUTTON && event->values[0] != 0;
}

InputEvent orbit_event(Orbit orbit);
void input_apply(Input *input, const InputEvent *event);
/// Clears the presses, releases and deltas of the last tick, then applies the log's events for `tick`.
void input_play(Input *input, const InputLog *log, Tick tick);

/// How many events are at or before `tick`, which is the index of the next.
size_t input_log_up_to(const InputLog *log, Tick tick);
bool input_log_add(InputLog *log, InputEvent event);
/// Adds, at `tick`, the events that turn `from` into `to`.
bool input_log_difference(InputLog *log, Tick tick, const Input *from, const Input *to);
/// Forgets every tick after `last`.
void input_log_truncate(InputLog *log, Tick last);
void input_log_free(InputLog *log);

#endif
