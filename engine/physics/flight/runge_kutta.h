/// Arcs by numerical integration, for forces that have no closed form.
#ifndef PHYSICS_FLIGHT_RUNGE_KUTTA_H
#define PHYSICS_FLIGHT_RUNGE_KUTTA_H

#include "physics/flight/arc.h"

/// The tableau of Dormand and Prince's 5(4) method.
enum { DORMAND_PRINCE_STAGES = 7 };
static const double dormand_prince_weights[DORMAND_PRINCE_STAGES][DORMAND_PRINCE_STAGES] = {
    {0},
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}};
static const double dormand_prince_errors[DORMAND_PRINCE_STAGES] = {
    71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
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
} Integrand;

/// Completes arcs whose starting states and accelerations are set, with one adaptive step of at most `h` seconds. False
/// if the step would have to be shorter than `min_duration`.
bool integrate_arcs(const Integrand *integrand, Arc *arcs, double h, double min_duration);

#endif
