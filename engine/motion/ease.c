#include <lob/ease.h>

#include "base/elementary/real.h"

/// Makes `back` overshoot by a tenth.
static const double BACK = 1.70158;
/// A curve that eases both ends squeezes each half, so these widen the overshoot and the period to make up for it.
static const double BACK_BOTH_ENDS = 1.525, ELASTIC_BOTH_ENDS = 1.5;
static const double ELASTIC_PERIOD = 0.3;
static const double LOG_OF_TWO = 0.6931471805599453;

/// The height of a ball that is dropped from 1 and keeps half its speed at each bounce. The drop takes one unit of time
/// and the three hops take 1, 1/2 and 1/4. The total of 2.75 is scaled to `t` from 0 to 1.
static double bouncing_height(double t) {
    double from_peak = t * 2.75, half_hop = 1;
    for (int hop = 0; hop < 3 && from_peak > half_hop; hop++) {
        from_peak -= half_hop * 1.5;
        half_hop /= 2;
    }
    return half_hop * half_hop - from_peak * from_peak;
}

static double ease_in(LobEaseCurve curve, double t, bool both_ends) {
    double overshoot = BACK * (both_ends ? BACK_BOTH_ENDS : 1);
    double period = ELASTIC_PERIOD * (both_ends ? ELASTIC_BOTH_ENDS : 1);
    switch (curve) {
    case LOB_EASE_LINEAR: break;
    case LOB_EASE_QUAD: return t * t;
    case LOB_EASE_CUBIC: return t * t * t;
    case LOB_EASE_QUART: return t * t * t * t;
    case LOB_EASE_QUINT: return t * t * t * t * t;
    case LOB_EASE_SINE: return 1 - real_cos(t * LOB_PI / 2);
    case LOB_EASE_EXPO: return real_exp2(10 * (t - 1));
    case LOB_EASE_CIRC: return 1 - sqrt(1 - t * t);
    case LOB_EASE_BACK: return t * t * (t + overshoot * (t - 1));
    case LOB_EASE_ELASTIC: return real_exp2(10 * (t - 1)) * real_cos((t - 1) * 2 * LOB_PI / period);
    case LOB_EASE_BOUNCE: return bouncing_height(1 - t);
    }
    return t;
}

double lob_ease(LobEaseCurve curve, LobEaseEnds ends, double t) {
    if (t <= 0) return 0;
    if (t >= 1) return 1;
    if (ends == LOB_EASE_IN) return ease_in(curve, t, false);
    if (ends == LOB_EASE_OUT) return 1 - ease_in(curve, 1 - t, false);
    return t < 0.5 ? ease_in(curve, 2 * t, true) / 2 : 1 - ease_in(curve, 2 - 2 * t, true) / 2;
}

double lob_damp_share(double half_life, double dt) {
    return half_life > 0 ? -real_expm1(-LOG_OF_TWO * (dt / half_life)) : 1;
}

/// A damped spring's two basis solutions: `even` starts at 1, and `odd` starts at 0 with a slope of 1.
typedef struct Modes {
    double even, odd;
} Modes;

/// Overdamped modes are built on the slower of the two decays, since cosh and sinh would overflow.
static Modes spring_modes(double frequency, double ratio, double t) {
    double root = sqrt(fabs(1 - ratio)) * sqrt(1 + ratio), rate = frequency * root;
    double decay = real_exp(-frequency * t * (ratio <= 1 ? ratio : 1 / (ratio + root)));
    if (rate == 0 || decay == 0) return (Modes){decay, decay * t};
    if (ratio < 1) return (Modes){decay * real_cos(rate * t), decay * real_sin(rate * t) / rate};
    double faded = -real_expm1(-2 * rate * t) / 2;
    return (Modes){decay * (1 - faded), decay * faded / rate};
}

LobOscillator lob_damp_spring(LobOscillator state, double hertz, double damping_ratio, double dt) {
    double frequency = 2 * LOB_PI * hertz;
    Modes modes = spring_modes(frequency, damping_ratio, dt);
    double swing = frequency * modes.odd, damping = damping_ratio * swing;
    return (LobOscillator){state.offset * (modes.even + damping) + state.velocity * modes.odd,
                           state.velocity * (modes.even - damping) - state.offset * frequency * swing};
}
