/// The core of the exponentials and of `real_pow`, by Tang's table-driven method: e^x = 2^(steps / EXP_STEPS) e^r.
#ifndef BASE_ELEMENTARY_EXPONENTIAL_H
#define BASE_ELEMENTARY_EXPONENTIAL_H

#include "base/elementary/tables.h"

#include <math.h>

/// Further than this from 0, e^x and 2^x are far outside the range of a double.
#define EXP_LIMIT 1100

/// `fraction` 2^`exponent`, with a fraction from about 1 to 2.
typedef struct Power {
    Wide fraction;
    int exponent;
} Power;

/// |r| is at most half a step.
static inline Power power_from_steps(int32_t steps, double r) {
    Wide known = step_powers[steps & (EXP_STEPS - 1)];
    double r2 = r * r, series = r + r2 * (0.5 + r * (1.0 / 6)) + r2 * r2 * (1.0 / 24 + r * (1.0 / 120));
    return (Power){{known.high, known.low + known.high * series}, steps >> EXP_STEP_BITS};
}

/// e^(x + tail), for |x| below EXP_LIMIT and a tail far smaller than a step.
static inline Power power_of_e(double x, double tail) {
    Whole steps = nearest_whole(x * (EXP_STEPS / 0.6931471805599453));
    double doublings = steps.real * (1.0 / EXP_STEPS);
    return power_from_steps(steps.integer, (x - doublings * log_of_two.high) + (tail - doublings * log_of_two.low));
}

static inline double power_value(Power power) {
    double fraction = rounded(power.fraction);
    int exponent = power.exponent;
    if (exponent >= -1022 && exponent <= 1023) return fraction * power_of_two(exponent);
    return fraction * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

/// e^x where |x| is not below EXP_LIMIT.
static inline double power_beyond_limit(double x) {
    return isnan(x) ? x : x > 0 ? INFINITY : 0;
}

#endif
