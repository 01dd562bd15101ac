/// Beats come late, when the code next polls, and all that are due come together.
#include "platform/watchdog.h"

#include "platform/clock.h"
#include "platform/web/fuel.h"

#include <math.h>
#include <setjmp.h>

/// Reading the clock costs as much as a hundred steps, so each fill is twice the last, up to this. It starts small in
/// each call and after a gap of SLOW_GAP seconds, since the steps may be slow calls.
enum { MAX_FILL = 8192 };
static const double SLOW_GAP = 0.002;
/// A longer gap between two polls counts as this many seconds, since the device may have been asleep.
static const double MAX_GAP = 1;

int watchdog_fuel;

static struct {
    void (*on_beat)(void);
    double period;    ///< In seconds; 0 while it is stopped.
    double polled_at; ///< On `clock_now`.
    double unspent;   ///< Seconds within calls since the last beat.
    int fill;
    bool is_in_call;
    jmp_buf exit;
} watchdog;

void watchdog_install(void (*on_beat)(void)) {
    watchdog.on_beat = on_beat;
}

void watchdog_set_period(int microseconds) {
    watchdog.period = microseconds * 1e-6;
    watchdog.unspent = 0;
}

/// Nothing here waits.
void watchdog_break_waits(bool on) {
    (void)on;
}

void watchdog_poll(void) {
    if (!watchdog.is_in_call) {
        watchdog_fuel = MAX_FILL;
        return;
    }
    double now = clock_now(), gap = now - watchdog.polled_at;
    if (gap > SLOW_GAP) watchdog.fill = FUEL_C_CALL;
    else if (watchdog.fill < MAX_FILL) watchdog.fill *= 2;
    watchdog_fuel = watchdog.fill;
    watchdog.unspent += fmin(gap, MAX_GAP);
    watchdog.polled_at = now;
    while (watchdog.period > 0 && watchdog.unspent >= watchdog.period) {
        watchdog.unspent -= watchdog.period;
        watchdog.on_beat();
    }
}

bool watchdog_call(void (*body)(void *data), void *data) {
    watchdog.polled_at = clock_now();
    watchdog.is_in_call = true;
    watchdog_fuel = watchdog.fill = FUEL_C_CALL;
    if (setjmp(watchdog.exit)) return false;
    body(data);
    watchdog.is_in_call = false;
    return true;
}

void watchdog_abandon(void) {
    watchdog.is_in_call = false;
    longjmp(watchdog.exit, 1);
}
