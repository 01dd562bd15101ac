/// Turns a user's live input into the run's input log.
///
/// After a rewind the log is played as it is, until the user presses something. That press takes over: the rest of the
/// log is dropped, and recording goes on from there.
#ifndef SCENE_INPUT_RECORDER_H
#define SCENE_INPUT_RECORDER_H

#include "scene/input/input.h"

/// Starts zeroed.
typedef struct InputRecorder {
    InputLog log;
    Tick last_tick;   ///< The end of the log, and so of the run. Ticks near it may have no events.
    InputLog pending; ///< Presses, releases and wheel turns that wait for the next tick.
    Input devices;    ///< The live state of keys, mouse, pad, window and orbit.
} InputRecorder;

/// Takes a live event, whose tick is ignored. While paused only the devices' state changes, so nothing takes over.
void recorder_take(InputRecorder *recorder, InputEvent event, bool is_paused);
/// Whether the tick after `now` gets live input, and not the log's.
bool recorder_is_live(const InputRecorder *recorder, Tick now);
/// Ends the log at `now`, and adds the next tick's events. `current` is the scene's input at `now`.
void recorder_log_next_tick(InputRecorder *recorder, Tick now, Input current);
void recorder_drop_pending(InputRecorder *recorder);
/// Empties the log, for a new run.
void recorder_clear(InputRecorder *recorder);
void recorder_free(InputRecorder *recorder);

#endif
