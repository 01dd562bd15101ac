/// A soft constraint. The accumulated impulse of a warm-started constraint acts as a very stiff spring with hardly any
/// damping. Letting it leak away, while asking for the error back at the same rate, makes that a standard linear solid:
/// half as stiff under a steady load, and best damped for motions of about that rate. A faster bias would be unstable.
#ifndef PHYSICS_SOLVER_STATE_SOFTNESS_H
#define PHYSICS_SOLVER_STATE_SOFTNESS_H

typedef struct Softness {
    double bias_rate;  ///< 1/s. The speed asked for each metre of error.
    double mass_scale; ///< The fraction of the needed impulse that is applied.
} Softness;

/// For a `rate` in 1/s, and substeps of `h` seconds.
static inline Softness softness_of(double rate, double h) {
    return (Softness){rate, 1 / (1 + rate * h)};
}

#endif
