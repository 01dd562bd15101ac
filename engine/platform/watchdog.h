/// A periodic timer that interrupts one thread wherever it is, and a jump that abandons what that thread was doing.
/// A process has one. In a browser it cannot interrupt, and beats only where Lua or `watchdog_poll` lets it.
#ifndef PLATFORM_WATCHDOG_H
#define PLATFORM_WATCHDOG_H

#include <stdbool.h>

/// Makes the calling thread the watched one. `on_beat` runs on it as a signal handler, so it may not allocate, lock or
/// call into a library.
void watchdog_install(void (*on_beat)(void));
/// Sets the time between beats, below a second; 0 stops them. Safe in `on_beat`.
void watchdog_set_period(int microseconds);
/// Lets the beats that are due come here.
void watchdog_poll(void);
/// While this is on, a beat also makes a blocked read or write fail, where it would go on waiting. Safe in `on_beat`.
void watchdog_break_waits(bool on);
/// Calls `body(data)` on the watched thread. False if the call was abandoned. Calls do not nest.
bool watchdog_call(void (*body)(void *data), void *data);
/// Jumps out of `watchdog_call`, from `body` or from `on_beat`.
_Noreturn void watchdog_abandon(void);

#endif
