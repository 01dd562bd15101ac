/// The flight of a body whose spin and velocity affect each other: a ball that slips or rolls on a face, or anything
/// that the Magnus force bends.
#ifndef PHYSICS_FLIGHT_SPINNING_H
#define PHYSICS_FLIGHT_SPINNING_H

#include "physics/flight/dynamics.h"

#include <lob/quat.h>

/// What a body's spin adds to its Dynamics. All zero for a spin that is constant and has no effect.
typedef struct SpinForces {
    LobVec3 acceleration; ///< Torque over inertia.
    double drag, magnus;
    double radius;   ///< Of a ball that turns; else 0, and friction does not see the spin.
    double mobility; ///< The ball's mass over its inertia, in 1/m².
    double rolling_friction;
} SpinForces;

/// The arcs of a position and of a spin, which last equally long. The second's `velocity` is the spin, and its
/// `position` the spin's integral.
enum { LINEAR, ANGULAR };

/// `arc_begin` for a spinning body. False if its motion cannot be solved.
bool spinning_arc_begin(const Dynamics *dynamics, const SpinForces *spin_forces, LobFlight start, LobVec3 spin,
                        double limit, int count, Arc arcs[2]);
/// A ball's rotation after the first `t` seconds of its angular arc.
LobQuat rotation_along(const Arc *angular, LobQuat rotation, double t);

/// The velocity of a ball's surface where it touches a face with this normal, relative to its centre.
static inline LobVec3 surface_velocity(const SpinForces *spin_forces, LobVec3 spin, LobVec3 normal) {
    return lob_vec3_scale(lob_vec3_cross(normal, spin), spin_forces->radius);
}

/// The change in a ball's spin that comes with this change in its velocity, if friction on such a face makes both.
static inline LobVec3 spin_from_friction(const SpinForces *spin_forces, LobVec3 change, LobVec3 normal) {
    return lob_vec3_scale(lob_vec3_cross(change, normal), spin_forces->radius * spin_forces->mobility);
}

/// How many times faster friction changes a ball's slip than its velocity: 3.5 for a solid ball.
static inline double slip_ratio(const SpinForces *spin_forces) {
    return 1 + spin_forces->radius * spin_forces->radius * spin_forces->mobility;
}

#endif
