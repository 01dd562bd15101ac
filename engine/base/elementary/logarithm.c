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

static inline double log_times(double x, Wide factor) {
    if (!has_finite_log(x)) return special_log(x);
    Logarithm natural = logarithm_of(x);
    double head = head_of(natural.known.high + natural.r);
    double tail = natural.known.high - head + natural.r + natural.known.low + log_series(natural.r);
    return rounded(wide_multiply((Wide){head, tail}, factor));
}

double real_log2(double x) {
    return log_times(x, log2_of_e);
}

double real_log10(double x) {
    return log_times(x, log10_of_e);
}

double real_log1p(double x) {
    if (fabs(x) < 0x1p-9) return x == 0 ? x : x + log_series(x);
    Wide sum = exact_sum(1, x);
    if (!is_positive_normal(sum.high)) return special_log(sum.high);
    Wide natural = logarithm_value(logarithm_of(sum.high));
    return natural.high + (natural.low + sum.low / sum.high);
}
