// A live press drops the logged future, so presses that are not meant as play must not reach the session: none does
// while the scene stands still, and modifier keys, which may be the start of a shortcut, wait for another press or
// for the log's end.
#include "app/workbench/workbench.h"

#include <SDL_scancode.h>

static bool is_modifier(int code) {
    return code >= SDL_SCANCODE_LCTRL && code <= SDL_SCANCODE_RGUI;
}

static bool is_ctrl(int code) {
    return code == SDL_SCANCODE_LCTRL || code == SDL_SCANCODE_RCTRL;
}

static void send(Window *window, int code, bool down) {
    if (window->session->input.devices.down[code] != down)
        session_input(window->session, (InputEvent){.kind = EVENT_SWITCH, .code = code, .values = {down}});
}

bool feed_is_logged(const Window *window) {
    return session_is_playing_log(window->session);
}

void feed_held(Window *window) {
    const bool *held = window->playback.held;
    bool is_play = !feed_is_logged(window);
    for (int code = 0; code < SWITCH_COUNT && !is_play; code++)
        is_play = held[code] && !is_modifier(code) && !window->session->input.devices.down[code];
    for (int code = 0; code < SWITCH_COUNT && is_play; code++)
        if (held[code] && (!is_ctrl(code) || window->session->scene->reads_ctrl)) send(window, code, true);
}

void feed_switch(Window *window, int code, bool down) {
    window->playback.held[code] = down;
    if (!down) send(window, code, false);
    else if (window_is_playing(window)) feed_held(window);
}

void feed_release_all(Window *window) {
    for (int code = 0; code < SWITCH_COUNT; code++) feed_switch(window, code, false);
    for (int axis = 0; axis < PAD_AXIS_COUNT; axis++)
        if (window->session->input.devices.axes[axis] != 0)
            session_input(window->session, (InputEvent){.kind = EVENT_AXIS, .code = axis});
}

void feed_release_modifiers(Window *window) {
    for (int code = SDL_SCANCODE_LCTRL; is_modifier(code); code++) feed_switch(window, code, false);
}

void feed_size(Window *window) {
    LobVec2 size = window->display.size;
    session_input(window->session, (InputEvent){.kind = EVENT_SIZE, .values = {size.x, size.y}});
    window->is_stale = true;
}

void feed_orbit(Window *window, Orbit orbit) {
    window->playback.orbit = orbit;
    session_input(window->session, orbit_event(orbit));
    window->is_stale = true;
}
