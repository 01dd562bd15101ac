/// Threads, and the monitor through which they wait for each other.
#ifndef PLATFORM_THREADS_H
#define PLATFORM_THREADS_H

typedef struct Thread Thread;

/// Runs `body(data)` on a new thread, on which no signal handler runs. NULL if the system refuses.
Thread *thread_start(void (*body)(void *data), void *data);
/// Waits for the thread to end, and frees it.
void thread_join(Thread *thread);
void thread_yield(void);
/// The number of processors that are online; at least 1.
int processor_count(void);

/// A mutex with one condition variable.
typedef struct Monitor Monitor;

/// NULL if memory is short.
Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);
/// Unlocks the monitor until it is notified, and locks it again. It may also wake for no reason.
void monitor_wait(Monitor *monitor);
/// The same, for at most `seconds`.
void monitor_wait_for(Monitor *monitor, double seconds);
void monitor_notify_all(Monitor *monitor);

#endif
