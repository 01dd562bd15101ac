/// The one flight model, shared by bodies, particles, prediction and aiming. With u = velocity - wind, and h the unit
/// direction of the velocity's part across gravity (all of it without gravity):
///
///     dv/dt = gravity * gravity_scale + acceleration - drag * u - quadratic_drag * |u| * u - brake * h
#ifndef LOB_FLIGHT_H
#define LOB_FLIGHT_H

#include <lob/vector.h>

LOB_BEGIN_API

/// All finite; the two drags and the brake are not negative.
typedef struct LobForces {
    LobVec3 gravity, wind, acceleration;
    double gravity_scale;
    double drag;           ///< 1/s.
    double quadratic_drag; ///< 1/m.
    double brake;          ///< m/s². Stops a body, and holds it against an acceleration up to this size.
} LobForces;

typedef struct LobFlight {
    LobVec3 position, velocity;
} LobFlight;

/// Gravity of 9.81 along -Y at a scale of 1, and nothing else.
LobForces lob_default_forces(void);
LobVec3 lob_flight_acceleration(const LobForces *forces, LobVec3 velocity);
/// The state `seconds` later; `seconds` is not negative. The result does not depend on how the time is divided among
/// calls: to within 1e-9 where there is a closed form (no quadratic drag, and a brake that keeps its direction), else
/// 1e-6.
LobFlight lob_flight_advance(const LobForces *forces, LobFlight flight, double seconds);

LOB_END_API

#endif
