/// Motion in pieces. An arc is a stretch of flight or sliding that one formula describes, so that it can be asked about
/// any instant. It ends where that formula does: at a stop, or after one step of numerical integration.
#ifndef PHYSICS_FLIGHT_ARC_H
#define PHYSICS_FLIGHT_ARC_H

#include "base/numbers.h"

#include <lob/flight.h>

/// The forces on one body, in the air or on a flat face.
typedef struct Dynamics {
    LobVec3 acceleration; ///< Gravity and acceleration.
    LobVec3 wind;
    LobVec3 up; ///< Length 1, or zero without gravity.
    double drag, quadratic_drag, brake;
    bool sliding;
    LobVec3 normal, face_velocity;
    double friction;
} Dynamics;

/// At time t the position is p + v t + a t² phi2(-drag t), plus, if `integrated`, terms in t³, t⁴ and t⁵.
typedef struct Arc {
    LobVec3 position, velocity, acceleration;
    double drag, duration;
    bool integrated;
    LobVec3 higher[3];
    LobVec3 last_velocity; ///< At `duration`; what has stopped is exactly zero.
} Arc;

/// Under linear drag, a starting acceleration a adds a * `velocity` to the velocity and a * `position` to the position.
typedef struct DragFactors {
    double velocity, position;
} DragFactors;

/// Near z = 0, the formula for phi2(z) = (e^z - 1 - z) / z² cancels, so it is summed as a series, from these.
#define PHI2_SERIES_LIMIT 0.1
enum { PHI2_TERMS = 10 };
static const double phi2_series[PHI2_TERMS] = {1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040,
                                               1.0 / 720,      1.0 / 120,     1.0 / 24,     1.0 / 6,     1.0 / 2};

DragFactors drag_factors(double drag, double t);
/// When `Gains.velocity` reaches `gain`; infinite if it never does.
double time_of_velocity_factor(double drag, double factor);

Dynamics dynamics_of(const LobForces *forces);
LobVec3 dynamics_acceleration(const Dynamics *dynamics, LobVec3 velocity);

/// The velocity after `h` seconds in the air: quick and stable, but only close.
LobVec3 dynamics_kick(const Dynamics *dynamics, LobVec3 velocity, double h);

/// The next arc, of at most `limit` seconds. `count` is how many came before it in this stretch of time: as that grows,
/// accuracy gives way, so that any stretch ends within some thousands.
Arc arc_begin(const Dynamics *dynamics, LobFlight start, double limit, int count);
Arc arc_straight(LobFlight start, double duration);
LobFlight arc_at(const Arc *arc, double t);
LobVec3 arc_acceleration(const Arc *arc, double t);
/// The rest of the arc, from `t` on.
Arc arc_from(const Arc *arc, double t);
/// From `t` to `end`, the acceleration along `direction` is at least this.
double arc_min_acceleration(const Arc *arc, LobVec3 direction, double t, double end);
/// On each axis, how far the arc strays, until `end`, from steady motion between the same two points.
LobVec3 arc_chord_deviation(const Arc *arc, double end);
/// The state after as many arcs as it takes.
LobFlight dynamics_advance(const Dynamics *dynamics, LobFlight flight, double seconds);

/// The part of `v` at right angles to `axis`, which has length 1 or is zero.
static inline LobVec3 project_on_plane(LobVec3 v, LobVec3 axis) {
    return lob_vec3_add_scaled(v, axis, -lob_vec3_dot(v, axis));
}

/// `v`, shortened by `amount` but never reversed.
static inline LobVec3 shortened(LobVec3 v, double amount) {
    double length = sqrt(lob_vec3_length2(v));
    return lob_vec3_scale(v, length > amount ? 1 - amount / length : 0);
}

static inline LobVec3 weighted_sum(const LobVec3 *terms, const double *weights, int count, double scale) {
    LobVec3 sum = {0, 0, 0};
    for (int i = 0; i < count; i++) sum = lob_vec3_add_scaled(sum, terms[i], weights[i]);
    return lob_vec3_scale(sum, scale);
}

#endif
