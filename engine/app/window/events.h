/// Reads SDL's event queue. Only for the main thread.
#ifndef APP_WINDOW_EVENTS_H
#define APP_WINDOW_EVENTS_H

#include "app/window/display.h"

#include <SDL.h>

typedef enum StopRequest { STOP_NONE, STOP_SCRIPT, STOP_AND_CLOSE } StopRequest;

void events_open(void);
/// Takes the next event; false if there is none. It also opens and closes pads, and measures a changed display.
/// A pressed key comes as `keyboard_layout_to_latin` gives it. Only while `is_typing` does text come too, since an
/// input method would keep keys from the scene; a paste then comes as SDL_DROPTEXT.
bool events_read(SDL_Event *event, Display *display, bool is_typing);
/// Whether the window may have a new size or scale after this event.
bool event_changes_viewport(const SDL_Event *event);
/// Moves the system's events into the queue, without taking any.
void events_pump(void);
/// Takes out of the queue any request to close the window, and any Esc if `takes_escape`. Other events stay.
StopRequest events_take_stop_request(bool takes_escape);

#endif
