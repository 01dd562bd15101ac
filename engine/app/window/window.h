/// A window on a scene.
///
/// The main thread talks to the system: it reads events and shows pixels. All that can run a script happens on the
/// script thread, while the main thread waits and watches for a request to stop. So the two take turns, and share no
/// locks.
#ifndef APP_WINDOW_WINDOW_H
#define APP_WINDOW_WINDOW_H

#include "app/cli/options.h"

typedef struct Window Window;

/// Opens the window and runs the scene's set-up. On failure it prints why, and returns NULL.
Window *window_open(const Options *options, LobWorkers workers);
/// Handles the waiting events, moves the scene on, and shows its picture if that has changed. It does not wait for
/// time to pass. False when the window should close.
bool window_frame(Window *window);
/// Sleeps until the next frame has something to do, or for a few milliseconds at most.
void window_sleep(const Window *window);
/// Returns the exit status.
int window_close(Window *window);

#endif
