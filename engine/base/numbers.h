/// Minimum, maximum and clamp. Unlike `real_min` and `real_max`, these are single instructions.
/// `lesser` and `greater` give `b` if either is NaN.
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

/// NaN gives `min`, so the result is always safe to convert to an integer.
static inline double clamped(double value, double min, double max) {
    return lesser(greater(value, min), max);
}

#endif
