/// x^y = e^(y log(x)), with the logarithm and the product carried in two doubles.
#include "base/elementary/exponential.h"
#include "base/elementary/logarithm.h"
#include "base/elementary/real.h"

/// An exponent beyond this magnifies the error of `log_series` too much.
#define LARGE_EXPONENT 256

/// With one more term than `logarithm_value`, and no rounding in the square.
static Wide precise_value(Logarithm logarithm) {
    double r = logarithm.r, r2 = r * r;
    double series = 1.0 / 3 - r * 0.25 + r2 * (1.0 / 5 - r * (1.0 / 6) + r2 * (1.0 / 7 - r * 0.125));
    Wide sum = wide_add(known_part(logarithm), (Wide){r, r * r2 * series});
    return wide_add(sum, wide_scale(wide_multiply(split(r), split(r)), -0.5));
}

static inline double raised(Wide logarithm, double y) {
    Wide product = wide_multiply(wide_split(logarithm), split(y));
    if (!(fabs(product.high) < EXP_LIMIT)) return power_beyond_limit(product.high);
    return power_value(power_of_e(product.high, product.low));
}

/// For x >= 0, where neither is NaN.
static double unsigned_power(double x, double y) {
    if (x == 1) return 1;
    if (x == 0 || isinf(x) || isinf(y)) return (x > 1) == (y > 0) ? INFINITY : 0;
    return raised(precise_value(logarithm_of(x)), y);
}

static bool is_whole(double x) {
    return fabs(x) >= 0x1p52 || x == (double)(int64_t)x;
}

double real_pow(double x, double y) {
    if (is_positive_normal(x) && fabs(y) < LARGE_EXPONENT) return raised(logarithm_value(logarithm_of(x)), y);
    if (x == 1 || y == 0) return 1;
    if (isnan(x) || isnan(y)) return NAN;
    if (!signbit(x)) return unsigned_power(x, y);
    if (!is_whole(y)) return x == 0 || isinf(x) ? unsigned_power(-x, y) : NAN;
    return is_whole(y / 2) ? real_pow(-x, y) : -real_pow(-x, y);
}
