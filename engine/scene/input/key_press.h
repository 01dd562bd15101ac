/// A press of a key or button in an input log, together with its release.
#ifndef SCENE_INPUT_KEY_PRESS_H
#define SCENE_INPUT_KEY_PRESS_H

#include "scene/input/input.h"

typedef struct KeyPress {
    size_t index, release; ///< Of its events in the log. `release` is the log's count if there is none.
    int code;
    Tick down, up; ///< `up` is NO_TICK if it is never released.
    /// The ticks that `down` can move to, without meeting the press of the same key before it or after it.
    Tick earliest, latest;
} KeyPress;

/// False unless the event at `index` puts down a key that was up.
bool key_press_at(const InputLog *log, size_t index, KeyPress *press);
/// Such as "key space" or "pad a", as in an input file.
void key_press_name(const KeyPress *press, char *name, size_t size);
/// Replaces `shifted` with the log's ticks from `first` to `last`, in which the press and its release come `by` ticks
/// later. False if memory is short.
bool key_press_shift(const KeyPress *press, Tick by, const InputLog *log, Tick first, Tick last, InputLog *shifted);

#endif
