/// The exponentials, and the hyperbolic functions that are made from them.
#include "base/elementary/exponential.h"

#include "base/elementary/real.h"

/// Beyond this, 1 is lost in rounding beside e^x, and e^-x beside 1.
#define LARGE 40

double real_exp(double x) {
    return fabs(x) < EXP_LIMIT ? power_value(power_of_e(x, 0)) : power_beyond_limit(x);
}

double real_exp2(double x) {
    if (!(fabs(x) < EXP_LIMIT)) return power_beyond_limit(x);
    Whole steps = nearest_whole(x * EXP_STEPS);
    return power_value(power_from_steps(steps.integer, (x - steps.real * (1.0 / EXP_STEPS)) * 0.6931471805599453));
}

/// e^x, for |x| up to LARGE.
static inline Wide wide_exp(double x) {
    Power power = power_of_e(x, 0);
    return wide_scale(power.fraction, power_of_two(power.exponent));
}

/// e^x - 1, for |x| up to LARGE.
static inline Wide wide_expm1(double x) {
    if (fabs(x) < 1.0 / 16) { // where too much would cancel
        double x2 = x * x, x4 = x2 * x2;
        double first = 1.0 / 6 + x * (1.0 / 24) + x2 * (1.0 / 120 + x * (1.0 / 720));
        double second = 1.0 / 5040 + x * (1.0 / 40320) + x2 * (1.0 / 362880 + x * (1.0 / 3628800));
        return (Wide){x, x2 * (0.5 + x * (first + x4 * second))};
    }
    Wide power = wide_exp(x), less_one = exact_sum(power.high, -1);
    return (Wide){less_one.high, less_one.low + power.low};
}

double real_expm1(double x) {
    if (fabs(x) < LARGE) return x == 0 ? x : rounded(wide_expm1(x));
    return x < 0 ? -1 : real_exp(x);
}

/// e^x / 2, which is finite a little further than e^x.
static double half_exp(double x) {
    if (!(x < EXP_LIMIT)) return power_beyond_limit(x);
    Power power = power_of_e(x, 0);
    return power_value((Power){power.fraction, power.exponent - 1});
}

double real_sinh(double x) {
    double size = fabs(x);
    if (size < 0.25) { // where too much would cancel
        double x2 = x * x, x4 = x2 * x2;
        double last = 1.0 / 362880 + x2 * (1.0 / 39916800) + x4 * (1.0 / 6227020800);
        return x + x * x2 * (1.0 / 6 + x2 * (1.0 / 120) + x4 * (1.0 / 5040 + x2 * last));
    }
    if (!(size < LARGE)) return copysign(half_exp(size), x);
    return copysign(rounded(wide_add(wide_exp(size), wide_scale(wide_exp(-size), -1))) / 2, x);
}

double real_cosh(double x) {
    double size = fabs(x);
    if (!(size < LARGE)) return half_exp(size);
    Wide power = wide_exp(size);
    return rounded(wide_add(power, (Wide){1 / rounded(power), 0})) / 2;
}

/// tanh(x) = -t / (2 + t), with t = e^-2x - 1.
double real_tanh(double x) {
    double size = fabs(x);
    if (!(size > 0x1p-27)) return x;
    if (size >= LARGE / 2.0) return copysign(1, x);
    Wide t = wide_expm1(-2 * size);
    return copysign(rounded(wide_divide(t, split_sum((Wide){2, 0}, t))), x);
}
