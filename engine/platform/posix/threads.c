#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/// As much as a main thread usually has. Some systems give other threads only a fraction of that.
enum { MIN_STACK_BYTES = 8 << 20 };

struct Thread {
    pthread_t handle;
    void (*body)(void *data);
    void *data;
};

struct Monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

static void *run_body(void *data) {
    const Thread *thread = data;
    thread->body(thread->data);
    return NULL;
}

/// A thread inherits its creator's signal mask, so every signal is blocked while it is created.
Thread *thread_start(void (*body)(void *data), void *data) {
    Thread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (Thread){.body = body, .data = data};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    size_t stack_bytes = 0;
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    if (stack_bytes < MIN_STACK_BYTES) pthread_attr_setstacksize(&attributes, MIN_STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int problem = pthread_create(&thread->handle, &attributes, run_body, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    if (problem == 0) return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void thread_yield(void) {
    sched_yield();
}

int processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (int)count;
}

Monitor *monitor_create(void) {
    Monitor *monitor = malloc(sizeof *monitor);
    if (!monitor) return NULL;
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->condition, NULL);
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
    free(monitor);
}

void monitor_lock(Monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_unlock(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void monitor_wait_for(Monitor *monitor, double seconds) {
    const long long billion = 1000000000;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long long nanoseconds = now.tv_nsec + (long long)(seconds * 1e9);
    struct timespec deadline = {now.tv_sec + nanoseconds / billion, nanoseconds % billion};
    pthread_cond_timedwait(&monitor->condition, &monitor->mutex, &deadline);
}

void monitor_notify_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}
