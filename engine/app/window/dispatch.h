/// Sends each of SDL's events where it belongs: to an action, a text field, the pointer or the scene.
#ifndef APP_WINDOW_DISPATCH_H
#define APP_WINDOW_DISPATCH_H

#include "app/window/events.h"
#include "app/window/pointer.h"

typedef struct Dispatcher {
    Workbench *workbench;
    Panels *panels;
    Pointer pointer;
    int modifiers; ///< As of the last key event that was dispatched. SDL's own state runs ahead of its queue.
} Dispatcher;

Dispatcher dispatcher_new(Workbench *workbench, Panels *panels);
/// It may run scripts, so it is only for the script thread.
void dispatch_event(Dispatcher *dispatcher, const SDL_Event *event, const Display *display);

#endif
