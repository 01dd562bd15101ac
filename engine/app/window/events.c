#include "app/window/events.h"

#include "app/cli/messages.h"
#include "app/window/keyboard_layout.h"
#include "app/window/shortcuts.h"
#include "app/window/typing.h"

void events_open(void) {
    SDL_EventState(SDL_DROPTEXT, SDL_DISABLE);
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) log_message("game pads will not work: %s", SDL_GetError());
}

/// SDL itself centres the sticks and lifts the buttons of a pad that is unplugged.
static void follow_devices(const SDL_Event *event, Display *display) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) SDL_GameControllerOpen(event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    if (event_changes_viewport(event)) display_measure(display);
}

bool event_changes_viewport(const SDL_Event *event) {
    return event->type == SDL_WINDOWEVENT &&
           (event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED || event->window.event == SDL_WINDOWEVENT_MOVED);
}

bool events_read(SDL_Event *event, Display *display, bool is_typing) {
    if (is_typing != (bool)SDL_IsTextInputActive()) (is_typing ? SDL_StartTextInput : SDL_StopTextInput)();
    if (!SDL_PollEvent(event)) return false;
    if (event->type == SDL_KEYDOWN) event->key.keysym = keyboard_layout_to_latin(event->key.keysym);
    char *pasted =
        is_typing && event->type == SDL_KEYDOWN && is_paste_key(event->key.keysym) ? SDL_GetClipboardText() : NULL;
    if (pasted) event->drop = (SDL_DropEvent){SDL_DROPTEXT, .file = pasted};
    follow_devices(event, display);
    return true;
}

void events_pump(void) {
    SDL_PumpEvents();
}

typedef struct StopSearch {
    bool takes_escape;
    StopRequest request;
} StopSearch;

/// An SDL_EventFilter.
static int keep_unless_stop(void *data, SDL_Event *event) {
    StopSearch *search = data;
    Action action = ACTION_NONE;
    if (event->type == SDL_KEYDOWN) action = shortcut_of(keyboard_layout_to_latin(event->key.keysym), false).action;
    bool closes = event->type == SDL_QUIT || action == ACTION_QUIT;
    bool escapes = action == ACTION_CANCEL && search->takes_escape;
    if (closes) search->request = STOP_AND_CLOSE;
    else if (escapes && search->request == STOP_NONE) search->request = STOP_SCRIPT;
    return !closes && !escapes;
}

StopRequest events_take_stop_request(bool takes_escape) {
    StopSearch search = {takes_escape, STOP_NONE};
    SDL_FilterEvents(keep_unless_stop, &search);
    return search.request;
}
