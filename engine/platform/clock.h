/// A monotonic clock.
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

/// Seconds since an arbitrary moment. Safe in a signal handler.
double clock_now(void);

#endif
