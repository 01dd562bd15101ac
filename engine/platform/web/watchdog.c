/// Beats come late, when the code next polls, and all that are due come together.
#include "platform/watchdog.h"

#include "platform/clock.h"
#include "platform/web/fuel.h"

#include <math.h>
#include <setjmp.h>

/// Reading the clock costs as much as a hundred steps.
enum { FULL_FUEL = 8192 };
/// A longer gap between two polls counts as this many seconds, since the device may have been asleep.
static const double MAX_GAP = 1;

int watchdog_fuel;

static struct {
    void (*on_beat)(void);
    double period;    ///< In seconds; 0 while it is stopped.
    double polled_at; ///< On `clock_now`.
    double unspent;   ///< Seconds within calls since the last beat.
    bool is_in_call, is_punctual;
    jmp_buf exit;
} watchdog;

void watchdog_install(void (*on_beat)(void)) {
    watchdog.on_beat = on_beat;
}

void watchdog_set_period(int microseconds) {
    watchdog.period = microseconds * 1e-6;
    watchdog.unspent = 0;
}

void watchdog_be_punctual(bool on) {
    watchdog.is_punctual = on;
    watchdog_fuel = 0;
}

/// Nothing here waits.
void watchdog_break_waits(bool on) {
    (void)on;
}

void watchdog_poll(void) {
    watchdog_fuel = watchdog.is_punctual ? FUEL_C_CALL : FULL_FUEL;
    if (!watchdog.is_in_call) return;
    double now = clock_now();
    watchdog.unspent += fmin(now - watchdog.polled_at, MAX_GAP);
    watchdog.polled_at = now;
    while (watchdog.period > 0 && watchdog.unspent >= watchdog.period) {
        watchdog.unspent -= watchdog.period;
        watchdog.on_beat();
    }
}

bool watchdog_call(void (*body)(void *data), void *data) {
    watchdog.polled_at = clock_now();
    watchdog.is_in_call = true;
    if (setjmp(watchdog.exit)) return false;
    body(data);
    watchdog.is_in_call = false;
    return true;
}

void watchdog_abandon(void) {
    watchdog.is_in_call = false;
    longjmp(watchdog.exit, 1);
}
