/// A window on a scene.
///
/// The main thread talks to the system: it reads events and shows pixels. All that can run a script happens on the
/// script thread, while the main thread waits and watches for a request to stop. So the two take turns, and share no
/// locks. In a web page there is only one thread, which does both jobs.
#ifndef APP_WINDOW_WINDOW_H
#define APP_WINDOW_WINDOW_H

#include "app/cli/options.h"

/// Runs the scene in a window until that closes, and returns the exit status.
int run_window(const Options *options, LobWorkers workers);

#endif
