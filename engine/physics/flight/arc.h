/// Motion in pieces. An arc is a stretch of flight or sliding that one formula describes, so that it can be asked about
/// any instant. It ends where that formula does: at a stop, or after one step of numerical integration.
#ifndef PHYSICS_FLIGHT_ARC_H
#define PHYSICS_FLIGHT_ARC_H

#include "physics/flight/tolerances.h"
#include "physics/flight/vector_math.h"

#include <lob/flight.h>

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

Arc arc_straight(LobFlight start, double duration);
LobFlight arc_at(const Arc *arc, double t);
LobVec3 arc_acceleration(const Arc *arc, double t);
/// The rest of the arc, from `t` on.
Arc arc_from(const Arc *arc, double t);
/// From `t` to `end`, the acceleration along `direction` is at least this.
double arc_min_acceleration(const Arc *arc, LobVec3 direction, double t, double end);
/// On each axis, how far the arc strays, until `end`, from steady motion between the same two points.
LobVec3 arc_chord_deviation(const Arc *arc, double end);
#endif
