#include "app/workbench/playback/scene_input.h"

#include "scene/input/input_names.h"

static bool is_sent(const SceneInput *input, int code) {
    return input->session->input.devices.down[code];
}

static void send(SceneInput *input, int code, bool down) {
    if (is_sent(input, code) != down)
        session_input(input->session, (InputEvent){.kind = EVENT_BUTTON, .code = code, .values = {down}});
}

void scene_input_set(SceneInput *input, int code, bool down) {
    input->held[code] = down;
    if (!down) send(input, code, false);
}

void scene_input_send_held(SceneInput *input) {
    bool is_play = !session_is_playing_log(input->session);
    for (int code = 0; code < BUTTON_COUNT && !is_play; code++)
        is_play = input->held[code] && !is_modifier_key(code) && !is_sent(input, code);
    for (int code = 0; code < BUTTON_COUNT && is_play; code++)
        if (input->held[code] && (!is_ctrl_key(code) || input->session->scene->reads_ctrl)) send(input, code, true);
}

void scene_input_release_all(SceneInput *input) {
    for (int code = 0; code < BUTTON_COUNT; code++) scene_input_set(input, code, false);
    for (int axis = 0; axis < PAD_AXIS_COUNT; axis++)
        if (input->session->input.devices.axes[axis] != 0)
            session_input(input->session, (InputEvent){.kind = EVENT_AXIS, .code = axis});
}

void scene_input_release_modifiers(SceneInput *input) {
    for (int code = 0; code < KEY_COUNT; code++)
        if (is_modifier_key(code)) scene_input_set(input, code, false);
}
