/// Decides which of the keys and buttons that are down reach the scene, and when.
///
/// After a rewind, a press discards the rest of the input log. So presses wait until a tick is about to run. A lone
/// modifier key, which may be the start of a shortcut, also waits for another key or for the log's end.
#ifndef APP_WORKBENCH_PLAYBACK_SCENE_INPUT_H
#define APP_WORKBENCH_PLAYBACK_SCENE_INPUT_H

#include "scene/session/session.h"

typedef struct SceneInput {
    Session *session;
    bool held[BUTTON_COUNT]; ///< Down and meant for the scene, which may not have been told yet.
} SceneInput;

/// A release is sent at once. A press waits for `scene_input_send_held`.
void scene_input_set(SceneInput *input, int code, bool down);
/// Sends the presses that are waiting, if they count as play. Call it only when a tick is to follow.
void scene_input_send_held(SceneInput *input);
/// Releases every key and button, and centres the sticks.
void scene_input_release_all(SceneInput *input);
/// Takes back the modifier keys of a shortcut.
void scene_input_release_modifiers(SceneInput *input);

#endif
