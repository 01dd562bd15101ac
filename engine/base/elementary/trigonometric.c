/// Sine, cosine and tangent. An angle is a whole number of steps, whose sines are in a table, and a small rest, whose
/// sine and cosine are Taylor series.
#include "base/elementary/real.h"
#include "base/elementary/tables.h"

/// Below this, sin(x) and tan(x) round to x, and cos(x) to 1.
#define TINY_ANGLE 0x1p-27

typedef struct Angle {
    uint32_t steps;
    Wide rest; ///< In radians, and at most half a step.
} Angle;

enum { QUARTER_TURN = TURN_STEPS / 4, LIMBS = 6 };

/// The fractional part of |x| / (2 pi), in limbs of 32 bits, the last of which follows the point. |x| is at least
/// 2^-12.
static void fraction_of_turn(double x, uint32_t fraction[LIMBS]) {
    // The bits of 1 / (2 pi) before `first` give only whole turns.
    int first = (int)(bits_of(fabs(x)) >> FRACTION_BITS) - EXPONENT_BIAS - FRACTION_BITS + 64;
    uint64_t mantissa = (uint64_t)mantissa_of(x), carry = 0;
    for (int i = 0; i < LIMBS; i++) {
        const uint32_t *words = &inverse_turn[first / 32 + LIMBS - 1 - i];
        uint64_t limb = (uint32_t)(((uint64_t)words[0] << 32 | words[1]) >> (32 - first % 32));
        uint64_t low = limb * (uint32_t)mantissa + (uint32_t)carry;
        fraction[i] = (uint32_t)low;
        carry = (carry >> 32) + (low >> 32) + limb * (mantissa >> 32);
    }
}

/// Payne and Hanek's reduction, which is accurate for any angle.
static Angle reduce_in_integers(double x) {
    if (!isfinite(x)) return (Angle){0, {NAN, NAN}};
    uint32_t fraction[LIMBS];
    fraction_of_turn(x, fraction);
    uint32_t step = UINT32_MAX / TURN_STEPS + 1, steps = (fraction[LIMBS - 1] + step / 2) / step;
    double place = 0x1p-32;
    Wide turns = {(int32_t)(fraction[LIMBS - 1] - steps * step) * place, 0};
    for (int i = LIMBS - 2; i > 0; i--) {
        place *= 0x1p-32;
        turns = wide_add(turns, (Wide){fraction[i] * place, 0});
    }
    Wide rest = wide_multiply(wide_split(turns), two_pi);
    return x < 0 ? (Angle){-steps, wide_scale(rest, -1)} : (Angle){steps, rest};
}

/// Cody and Waite's reduction, unless the angle is large or nearly all of it cancels.
static inline Angle reduce(double x) {
    Whole steps = nearest_whole(x * (TURN_STEPS / 6.283185307179586));
    double exact = x - steps.real * turn_step[0] - steps.real * turn_step[1];
    if (!(fabs(x) < 0x1p20 && fabs(exact) > fabs(x) * 0x1p-44)) return reduce_in_integers(x);
    return (Angle){(uint32_t)steps.integer, {exact, -steps.real * turn_step[2]}};
}

static inline Wide step_sine(uint32_t steps) {
    return step_sines[steps % TURN_STEPS];
}

/// sin(a + r) = sin(a) + r cos(a) + sin(a) (cos(r) - 1) + cos(a) (sin(r) - r).
static inline Wide sine_of(Angle angle) {
    Wide sine = step_sine(angle.steps), cosine = step_sine(angle.steps + QUARTER_TURN);
    double r = rounded(angle.rest), r2 = r * r, r4 = r2 * r2;
    double even = r2 * -0.5 + r4 * (1.0 / 24 - r2 * (1.0 / 720));
    double odd = r * (r2 * (-1.0 / 6) + r4 * (1.0 / 120 - r2 * (1.0 / 5040)));
    Wide line = wide_add(sine, wide_multiply(split_high(angle.rest), cosine));
    return (Wide){line.high, line.low + (rounded(sine) * even + rounded(cosine) * odd)};
}

static inline Wide cosine_of(Angle angle) {
    return sine_of((Angle){angle.steps + QUARTER_TURN, angle.rest});
}

double real_sin(double x) {
    return fabs(x) < TINY_ANGLE ? x : rounded(sine_of(reduce(x)));
}

double real_cos(double x) {
    return fabs(x) < TINY_ANGLE ? 1 : rounded(cosine_of(reduce(x)));
}

SinCos real_sincos(double x) {
    if (fabs(x) < TINY_ANGLE) return (SinCos){x, 1};
    Angle angle = reduce(x);
    return (SinCos){rounded(sine_of(angle)), rounded(cosine_of(angle))};
}

/// tan(a + r) = (sin(a) + cos(a) tan(r)) / (cos(a) - sin(a) tan(r)).
double real_tan(double x) {
    if (fabs(x) < TINY_ANGLE) return x;
    Angle angle = reduce(x);
    Wide sine = step_sine(angle.steps), cosine = step_sine(angle.steps + QUARTER_TURN);
    double r = rounded(angle.rest), r2 = r * r;
    double series = 1.0 / 3 + r2 * (2.0 / 15) + r2 * r2 * (17.0 / 315 + r2 * (62.0 / 2835));
    Wide tangent = split_high(angle.rest);
    tangent.low += r * r2 * series;
    Wide up = wide_add(sine, wide_multiply(tangent, cosine));
    return rounded(wide_divide(up, split_sum(cosine, wide_scale(wide_multiply(tangent, sine), -1))));
}
