/// Arcs by numerical integration, for forces that have no closed form.
#ifndef PHYSICS_FLIGHT_RUNGE_KUTTA_H
#define PHYSICS_FLIGHT_RUNGE_KUTTA_H

#include "physics/flight/arc.h"

/// A quintic's three highest coefficients, from the excess of its mean velocity, velocity and acceleration at the end.
static const double quintic_weights[3][3] = {{10, -4, 0.5}, {-15, 7, -1}, {6, -3, 0.5}};

/// A velocity, and a spin.
enum { MAX_COUPLED_ARCS = 2 };

/// Gives the acceleration of each arc from the position of the first, and the velocities of all.
typedef void AccelerationFunction(const void *forces, LobVec3 position, const LobVec3 *velocities,
                                  LobVec3 *accelerations);

typedef struct Integrand {
    AccelerationFunction *accelerate;
    const void *forces;
    int arc_count;
    double tolerance; ///< As INTEGRATION_TOLERANCE.
} Integrand;

/// Completes arcs whose starting states and accelerations are set, with one adaptive step of at most `h` seconds. False
/// if the step would have to be shorter than `min_duration`.
bool integrate_arcs(const Integrand *integrand, Arc *arcs, double h, double min_duration);

#endif
