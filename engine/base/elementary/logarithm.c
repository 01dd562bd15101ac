#include "base/elementary/logarithm.h"

#include "base/elementary/real.h"

static inline bool has_finite_log(double x) {
    return is_positive_normal(x) || (x > 0 && x < INFINITY);
}

static double special_log(double x) {
    return x == 0 ? -INFINITY : x < 0 ? NAN : x;
}

double real_log(double x) {
    return has_finite_log(x) ? rounded(logarithm_value(logarithm_of(x))) : special_log(x);
}

double real_log2(double x) {
    if (!has_finite_log(x)) return special_log(x);
    Logarithm parts = logarithm_of(x);
    return parts.k + rounded(wide_multiply(split_sum(parts.of_step, (Wide){parts.r, log_series(parts.r)}), log2_of_e));
}

double real_log10(double x) {
    if (!has_finite_log(x)) return special_log(x);
    return rounded(wide_multiply(split_high(logarithm_value(logarithm_of(x))), log10_of_e));
}

double real_log1p(double x) {
    if (fabs(x) < 0x1p-9) return x == 0 ? x : x + log_series(x);
    Wide sum = exact_sum(1, x);
    if (!is_positive_normal(sum.high)) return special_log(sum.high);
    Wide natural = logarithm_value(logarithm_of(sum.high));
    return natural.high + (natural.low + sum.low / sum.high);
}
