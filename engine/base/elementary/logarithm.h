/// The core of the logarithms and of `real_pow`, by Tang's table-driven method: x = 2^k (1 + r) / inverse. Each inverse
/// has so few bits that r is exact.
#ifndef BASE_ELEMENTARY_LOGARITHM_H
#define BASE_ELEMENTARY_LOGARITHM_H

#include "base/elementary/tables.h"

#include <stdbool.h>

/// log(x) = k log(2) + `of_step` + log(1 + r), with |r| below 2^-8.
typedef struct Logarithm {
    double k;
    Wide of_step;
    double r;
} Logarithm;

/// Whether `x` is positive, finite and not subnormal, by one comparison.
static inline bool is_positive_normal(double x) {
    return (bits_of(x) >> FRACTION_BITS) - 1 < 2 * EXPONENT_BIAS;
}

/// Of x 2^`exponent`, for a positive normal x.
static inline Logarithm reduce_logarithm(double x, int exponent) {
    int64_t from_start = (int64_t)(bits_of(x) - bits_of(LOG_START)), doublings = from_start >> FRACTION_BITS;
    const LogStep *step = &log_steps[from_start >> (FRACTION_BITS - LOG_STEP_BITS) & (LOG_STEPS - 1)];
    int64_t one = INT64_C(1) << (FRACTION_BITS + LOG_INVERSE_BITS);
    double k = (double)(doublings + exponent), r = (double)(mantissa_of(x) * step->inverse - one) / (double)one;
    return (Logarithm){k, step->log, r};
}

/// For any positive, finite x.
static inline Logarithm logarithm_of(double x) {
    return is_positive_normal(x) ? reduce_logarithm(x, 0) : reduce_logarithm(x * 0x1p52, -52);
}

/// log(1 + r) - r, within 2^-66.
static inline double log_series(double r) {
    double r2 = r * r;
    return r2 * (-0.5 + r * (1.0 / 3) + r2 * (-0.25 + r * (1.0 / 5) + r2 * (-1.0 / 6 + r * (1.0 / 7))));
}

/// All but log(1 + r). The high part is exact.
static inline Wide known_part(Logarithm logarithm) {
    return (Wide){logarithm.k * log_of_two.high + logarithm.of_step.high,
                  logarithm.k * log_of_two.low + logarithm.of_step.low};
}

static inline Wide logarithm_value(Logarithm logarithm) {
    return wide_add(known_part(logarithm), (Wide){logarithm.r, log_series(logarithm.r)});
}

#endif
