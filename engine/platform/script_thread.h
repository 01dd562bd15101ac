/// The thread that runs scripts for a window, so that the main thread can still read events while a script is stuck.
/// There is one, and it lasts as long as the process.
#ifndef PLATFORM_SCRIPT_THREAD_H
#define PLATFORM_SCRIPT_THREAD_H

#include <stdbool.h>

/// False if the system refuses.
bool script_thread_start(void);
/// Runs `work(data)` on the script thread and waits for it. If that takes long, the waiting thread calls `poll(data)`
/// several times a second; only then do the two threads run at once.
void script_thread_run(void (*work)(void *data), void (*poll)(void *data), void *data);

#endif
