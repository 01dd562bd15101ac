/// A soft constraint: an error acts as a damped spring, solved implicitly.
#ifndef PHYSICS_SOLVER_STATE_SOFTNESS_H
#define PHYSICS_SOLVER_STATE_SOFTNESS_H

#include <lob/base.h>

typedef struct Softness {
    double bias_rate;  ///< 1/s. The speed asked for each metre of error.
    double mass_scale; ///< The fraction of the needed impulse that is applied.
} Softness;

/// `period` is in substeps of `h` seconds.
static inline Softness softness_of(double period, double damping_ratio, double h) {
    double angle = 2 * LOB_PI / period, resistance = 2 * damping_ratio + angle, stiffness = angle * resistance;
    return (Softness){angle / (h * resistance), stiffness / (1 + stiffness)};
}

#endif
