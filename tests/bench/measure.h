/// What the benchmarks in C and C++ share. Each prints its figures one a line, name first, for `run` to read.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>

static inline void report(const char *name, double value) {
    printf("%s %.6g\n", name, value);
}

/// The argument at `index`, which is positive, or 1 if there is none.
static inline double number_argument(int count, char **arguments, int index) {
    double number = index < count ? strtod(arguments[index], NULL) : 1;
    if (number > 0 && number <= 1000) return number;
    fprintf(stderr, "%s: wanted a positive number up to 1000, got '%s'\n", arguments[0], arguments[index]);
    exit(2);
}

/// Stops the benchmark unless `ok`. An empty `message` stands for a failed allocation.
static inline void ensure(int ok, const char *message) {
    if (ok) return;
    fprintf(stderr, "%s\n", message[0] ? message : "out of memory");
    exit(1);
}

static inline int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/// Leaves the values sorted.
static inline double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

#endif
