/// The times behind `--stats`.
#ifndef APP_CLI_STATS_H
#define APP_CLI_STATS_H

#include <stddef.h>

/// Starts zeroed.
typedef struct Timings {
    float *milliseconds;
    size_t count, capacity;
} Timings;

typedef struct Stats {
    Timings tick, picture;
    Timings frame; ///< A tick and its picture together.
} Stats;

void timings_add(Timings *timings, double seconds);
/// Prints the median and 99th percentile of each to stderr, and frees them.
void stats_finish(Stats *stats);

#endif
