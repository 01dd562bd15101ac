/// The flight model: the forces on one body, and the arcs that solve its motion.
#ifndef PHYSICS_FLIGHT_DYNAMICS_H
#define PHYSICS_FLIGHT_DYNAMICS_H

#include "physics/flight/arc.h"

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

Dynamics dynamics_of(const LobForces *forces);
LobVec3 dynamics_acceleration(const Dynamics *dynamics, LobVec3 velocity);

/// The velocity after `h` seconds in the air: quick and stable, but only close.
LobVec3 dynamics_kick(const Dynamics *dynamics, LobVec3 velocity, double h);

/// The next arc, of at most `limit` seconds. `count` is how many came before it in this stretch of time: as that grows,
/// accuracy gives way, so that any stretch ends within some thousands.
Arc arc_begin(const Dynamics *dynamics, LobFlight start, double limit, int count);
/// The state after as many arcs as it takes.
LobFlight dynamics_advance(const Dynamics *dynamics, LobFlight flight, double seconds);

#endif
