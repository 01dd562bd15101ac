/// The times behind `--stats`.
#ifndef APP_CLI_STATS_H
#define APP_CLI_STATS_H

#include "scene/profiler.h"

/// Starts zeroed.
typedef struct Timings {
    float *milliseconds;
    size_t count, capacity;
} Timings;

typedef struct Stats {
    Timings tick, picture;
    Timings frame; ///< A tick and its picture together.
    Profiler profiler;
} Stats;

void timings_add(Timings *timings, double seconds);
/// Prints to stderr the median and 99th percentile of each, and then the slowest lines and calls. Frees them all.
void stats_finish(Stats *stats);

#endif
