/// A browser cannot interrupt a thread, so running code spends *fuel*, and the watchdog reads the clock whenever that
/// has run out. cross/build-libraries adds the spending to Lua.
#ifndef PLATFORM_WEB_FUEL_H
#define PLATFORM_WEB_FUEL_H

/// A call of a C function costs more than a step, since it may take any time. A new string costs by its length.
enum { FUEL_STEP = 1, FUEL_C_CALL = 32, STRING_BYTES_A_STEP = 64 };

extern int watchdog_fuel;
void watchdog_poll(void);

static inline void watchdog_spend(int fuel) {
    if (__builtin_expect((watchdog_fuel -= fuel) <= 0, 0)) watchdog_poll();
}

#endif
