/// Flight along X and Z that is owed to a crowd. Under linear drag and a steady force it is one affine map for all of
/// them, however long it lasts, so it need not be applied until they are read.
#ifndef PHYSICS_FLIGHT_DRIFT_H
#define PHYSICS_FLIGHT_DRIFT_H

#include "base/elementary/real.h"
#include "physics/flight/arc.h"

/// All zeros is none.
typedef struct Drift {
    double seconds, drag;
    LobVec3 force;
    DragFactors factors;
    double kept; ///< The share of a velocity that drag leaves.
} Drift;

/// Whether a flight with this drag and force can be added to the drift.
static inline bool drift_continues(const Drift *drift, double drag, LobVec3 force) {
    return drift->drag == drag && drift->force.x == force.x && drift->force.z == force.z;
}

static inline Drift drift_of(double seconds, double drag, LobVec3 force) {
    return (Drift){seconds, drag, force, drag_factors(drag, seconds), real_exp(-drag * seconds)};
}

static inline double drifted_position(const Drift *drift, double position, double velocity, double force) {
    return position + (velocity * drift->factors.velocity + force * drift->factors.position);
}

static inline double drifted_velocity(const Drift *drift, double velocity, double force) {
    return velocity * drift->kept + force * drift->factors.velocity + FLUSH_SPEED - FLUSH_SPEED;
}

static inline LobFlight drifted(const Drift *drift, LobFlight flight) {
    if (drift->seconds == 0) return flight;
    LobVec3 p = flight.position, v = flight.velocity, force = drift->force;
    return (LobFlight){{drifted_position(drift, p.x, v.x, force.x), p.y, drifted_position(drift, p.z, v.z, force.z)},
                       {drifted_velocity(drift, v.x, force.x), v.y, drifted_velocity(drift, v.z, force.z)}};
}

#endif
