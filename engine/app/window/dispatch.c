// Turns SDL's events into shortcuts, pointer actions and the scene's input.
#include "app/workbench/workbench.h"

#include "base/context.h"
#include "platform/keyboard.h"

#include <SDL.h>

#define COMMAND_KEYS (KMOD_CTRL | (keyboard_has_command_key() ? KMOD_GUI : 0))

typedef struct Binding {
    SDL_Keycode key;
    Shortcut shortcut;
    bool repeats;
} Binding;

static const Binding with_ctrl[] = {{SDLK_p, SHORTCUT_PAUSE},
                                    {SDLK_LEFT, SHORTCUT_STEP_BACK, true},
                                    {SDLK_RIGHT, SHORTCUT_STEP_ON, true},
                                    {SDLK_DOWN, SHORTCUT_SLOWER},
                                    {SDLK_UP, SHORTCUT_FASTER},
                                    {SDLK_RETURN, SHORTCUT_REPLAY},
                                    {SDLK_KP_ENTER, SHORTCUT_REPLAY},
                                    {SDLK_r, SHORTCUT_RESTART},
                                    {SDLK_s, SHORTCUT_SAVE_PARAMS},
                                    {SDLK_0, SHORTCUT_RESET_VIEW},
                                    {SDLK_g, SHORTCUT_SAVE_GIF},
                                    {SDLK_q, SHORTCUT_QUIT}};

static bool has_ctrl(const Window *window, SDL_Keysym key) {
    return (key.mod & COMMAND_KEYS) && ((key.mod & KMOD_SHIFT) || !window->session->scene->reads_ctrl);
}

static Binding binding_of(const Window *window, SDL_Keysym key) {
    bool can_cancel = window->shows_help || window->clip.gif || session_has_goal(window->session);
    switch (key.sym) {
    case SDLK_F1: return (Binding){key.sym, SHORTCUT_HELP};
    case SDLK_F2: return (Binding){key.sym, SHORTCUT_HIDE_PANELS};
    case SDLK_F12: return (Binding){key.sym, key.mod & KMOD_SHIFT ? SHORTCUT_SAVE_DATA : SHORTCUT_SAVE_PNG};
    case SDLK_ESCAPE: return (Binding){key.sym, can_cancel ? SHORTCUT_CANCEL : SHORTCUT_NONE};
    default: break;
    }
    for (size_t i = 0; i < COUNT_OF(with_ctrl) && has_ctrl(window, key); i++)
        if (with_ctrl[i].key == key.sym) return with_ctrl[i];
    return (Binding){0};
}

static void on_key_down(Window *window, const SDL_KeyboardEvent *event) {
    Binding binding = binding_of(window, event->keysym);
    if (!binding.shortcut) {
        if (!event->repeat) feed_switch(window, (int)event->keysym.scancode, true);
    } else if (!event->repeat || (binding.repeats && !window->playback.held[event->keysym.scancode])) {
        feed_release_modifiers(window);
        shortcut_run(window, binding.shortcut);
    }
}

static void move_pointer(Window *window, int x, int y) {
    pointer_move(window, lob_vec2_scale(lob_vec2(x, y), 1 / window->display.step), window->modifiers & KMOD_SHIFT);
}

static void on_button(Window *window, const SDL_MouseButtonEvent *event) {
    if (event->button > SDL_BUTTON_RIGHT) return;
    int button = FIRST_MOUSE_BUTTON + event->button - SDL_BUTTON_LEFT;
    move_pointer(window, event->x, event->y);
    if (event->state == SDL_PRESSED) pointer_press(window, button, window->modifiers & KMOD_ALT);
    else pointer_release(window, button);
}

static void on_axis(Window *window, const SDL_ControllerAxisEvent *event) {
    bool points_down = event->axis == SDL_CONTROLLER_AXIS_LEFTY || event->axis == SDL_CONTROLLER_AXIS_RIGHTY;
    double value = fmax((double)event->value / SDL_JOYSTICK_AXIS_MAX, -1);
    if (event->axis >= PAD_AXIS_COUNT) return;
    session_input(window->session,
                  (InputEvent){.kind = EVENT_AXIS, .code = event->axis, .values = {points_down ? 0 - value : value}});
}

/// Every pad acts as the one pad. SDL centres the sticks and lifts the buttons of one that is unplugged.
static void on_pad(Window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERAXISMOTION: on_axis(window, &event->caxis); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (FIRST_PAD_BUTTON + event->cbutton.button < SWITCH_COUNT)
            feed_switch(window, FIRST_PAD_BUTTON + event->cbutton.button, event->cbutton.state == SDL_PRESSED);
        break;
    default: break;
    }
}

static void on_window(Window *window, const SDL_WindowEvent *event) {
    window->is_stale = true;
    if (event->event == SDL_WINDOWEVENT_LEAVE) window->ui.hovered = (Target){CONTROL_NONE};
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        feed_release_all(window);
        if (window->pointer.button) pointer_release(window, window->pointer.button);
    }
    if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED || event->event == SDL_WINDOWEVENT_MOVED) {
        display_measure(&window->display);
        feed_size(window);
    }
}

static void on_event(Window *window, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) window->modifiers = event->key.keysym.mod;
    switch (event->type) {
    case SDL_QUIT: window->closing = true; break;
    case SDL_WINDOWEVENT: on_window(window, &event->window); break;
    case SDL_KEYDOWN: on_key_down(window, &event->key); break;
    case SDL_KEYUP: feed_switch(window, (int)event->key.keysym.scancode, false); break;
    case SDL_MOUSEMOTION: move_pointer(window, event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: on_button(window, &event->button); break;
    case SDL_MOUSEWHEEL: pointer_wheel(window, event->wheel.preciseY, window->modifiers & KMOD_ALT); break;
    case SDL_DROPFILE:
        window_open(window, event->drop.file);
        SDL_free(event->drop.file);
        break;
    default: on_pad(window, event);
    }
}

void events_open(void) {
    SDL_EventState(SDL_DROPTEXT, SDL_DISABLE);
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) app_say("game pads will not work: %s", SDL_GetError());
}

// On X11, SDL_WaitEventTimeout wakes itself through a second connection. That message can arrive after the window has
// closed, and Xlib then ends the process with status 1.
void events_handle(Window *window, double seconds) {
    SDL_Event event;
    SDL_Delay((Uint32)ceil(seconds * 1000));
    while (!window->closing && SDL_PollEvent(&event)) on_event(window, &event);
}

typedef struct StopRequest {
    bool escape_counts, escapes, quits;
} StopRequest;

/// Notes a request to stop, and takes it out of the queue.
static int keep_unless_stop(void *data, SDL_Event *event) {
    StopRequest *request = data;
    SDL_Keysym key = event->type == SDL_KEYDOWN ? event->key.keysym : (SDL_Keysym){0};
    if (event->type == SDL_QUIT || (key.sym == SDLK_q && (key.mod & COMMAND_KEYS))) request->quits = true;
    else if (key.sym == SDLK_ESCAPE && request->escape_counts) request->escapes = true;
    else return true;
    return false;
}

bool events_ask_to_stop(Window *window, bool escape_counts) {
    StopRequest request = {escape_counts};
    SDL_PumpEvents();
    SDL_FilterEvents(keep_unless_stop, &request);
    window->closing |= request.quits;
    return window->closing || request.escapes;
}
