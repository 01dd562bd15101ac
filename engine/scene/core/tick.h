/// The unit of scene time.
#ifndef SCENE_CORE_TICK_H
#define SCENE_CORE_TICK_H

#include <stddef.h>
#include <stdint.h>

/// A tick's number. 0 is set-up.
typedef int64_t Tick;

/// Far beyond any run, and still exact as a double.
#define MAX_TICK 1e15
/// Later than any tick.
#define NO_TICK INT64_MAX

static inline Tick tick_min(Tick a, Tick b) {
    return a < b ? a : b;
}

static inline Tick tick_max(Tick a, Tick b) {
    return a > b ? a : b;
}

/// How many of the items are at or before `tick`. Each is `size` bytes and starts with its tick, and they are in order.
static inline size_t tick_count_up_to(const void *items, size_t count, size_t size, Tick tick) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (*(const Tick *)((const char *)items + middle * size) <= tick) low = middle + 1;
        else high = middle;
    }
    return low;
}

#endif
