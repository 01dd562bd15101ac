#include "app/cli/stats.h"

#include "base/context.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void timings_add(Timings *timings, double seconds) {
    if (memory_reserve(NULL, &timings->milliseconds, &timings->capacity, timings->count + 1, sizeof(float)))
        timings->milliseconds[timings->count++] = (float)(seconds * 1000);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/// By the nearest-rank method.
static double percentile(const Timings *sorted, double fraction) {
    return sorted->milliseconds[(size_t)ceil(fraction * (double)sorted->count) - 1];
}

static void finish(const char *name, Timings *timings) {
    if (timings->count > 0) {
        qsort(timings->milliseconds, timings->count, sizeof(float), compare_floats);
        fprintf(stderr, "%-8s median %.3f ms, 99th percentile %.3f ms\n", name, percentile(timings, 0.5),
                percentile(timings, 0.99));
    }
    free(timings->milliseconds);
    *timings = (Timings){0};
}

void stats_finish(Stats *stats) {
    finish("tick:", &stats->tick);
    finish("picture:", &stats->picture);
    finish("frame:", &stats->frame);
}
