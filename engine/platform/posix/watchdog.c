#include "platform/watchdog.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

static struct {
    pthread_t thread;
    void (*on_beat)(void);
    sigjmp_buf exit;
} watchdog;

/// The system sends the timer's signal to any thread that does not block it.
static void on_alarm(int signal) {
    if (pthread_equal(pthread_self(), watchdog.thread)) watchdog.on_beat();
    else pthread_kill(watchdog.thread, signal);
}

/// SA_NODEFER leaves the signal unblocked when the handler jumps out, so the jump need not restore the signal mask.
void watchdog_break_waits(bool on) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_NODEFER | (on ? 0 : SA_RESTART)},
              NULL);
}

void watchdog_install(void (*on_beat)(void)) {
    watchdog.thread = pthread_self();
    watchdog.on_beat = on_beat;
    watchdog_break_waits(false);
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &alarm, NULL);
}

void watchdog_set_period(int microseconds) {
    struct timeval period = {0, microseconds};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

/// A signal comes without being asked for.
void watchdog_poll(void) {}

bool watchdog_call(void (*body)(void *data), void *data) {
    if (sigsetjmp(watchdog.exit, 0)) return false;
    body(data);
    return true;
}

void watchdog_abandon(void) {
    siglongjmp(watchdog.exit, 1);
}
