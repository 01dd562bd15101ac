/// Ways for a value to approach a target: easing curves, damping and springs.
#ifndef LOB_EASE_H
#define LOB_EASE_H

#include <lob/base.h>

LOB_BEGIN_API

/// Robert Penner's curves, with his constants.
typedef enum LobEaseCurve {
    LOB_EASE_LINEAR,
    LOB_EASE_QUAD,
    LOB_EASE_CUBIC,
    LOB_EASE_QUART,
    LOB_EASE_QUINT,
    LOB_EASE_SINE,
    LOB_EASE_EXPO,
    LOB_EASE_CIRC,
    LOB_EASE_BACK,
    LOB_EASE_ELASTIC,
    LOB_EASE_BOUNCE
} LobEaseCurve;

/// Which end is gentle: the start, the finish or both.
typedef enum LobEaseEnds { LOB_EASE_IN, LOB_EASE_OUT, LOB_EASE_IN_OUT } LobEaseEnds;

/// Exactly 0 up to `t` = 0, and exactly 1 from `t` = 1.
double lob_ease(LobEaseCurve curve, LobEaseEnds ends, double t);

/// The fraction of the distance to a target that is covered in `dt`, when half is covered every `half_life`. A
/// `half_life` of 0 covers it all.
double lob_damp_share(double half_life, double dt);

/// One coordinate of a mass on a spring. `offset` is measured from where it would rest.
typedef struct LobOscillator {
    double offset, velocity;
} LobOscillator;

/// The state `dt` later, in closed form. `hertz` is the undamped frequency, and a `damping_ratio` of 1 is critical
/// damping. `hertz`, `damping_ratio` and `dt` are not negative.
LobOscillator lob_damp_spring(LobOscillator state, double hertz, double damping_ratio, double dt);

LOB_END_API

#endif
