#include "physics/flight/runge_kutta.h"

enum { STAGES = 7 };

/// The result of one Dormand-Prince 5(4) step, for one arc.
typedef struct RungeKuttaStep {
    LobVec3 mean_delta_v; ///< The mean velocity minus the initial velocity.
    LobVec3 delta_v, last_acceleration;
} RungeKuttaStep;

/// Returns the error relative to the allowed error, so at most 1 is acceptable.
static double dormand_prince_step(const Integrand *integrand, const Arc *arcs, double h, RungeKuttaStep *steps) {
    static const double weights[STAGES][STAGES] = {
        {0},
        {1.0 / 5},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}};
    static const double error_weights[STAGES] = {71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                                                 -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
    int count = integrand->arc_count;
    LobVec3 deltas[MAX_COUPLED_ARCS][STAGES], accelerations[MAX_COUPLED_ARCS][STAGES];
    for (int k = 0; k < count; k++) deltas[k][0] = lob_vec3(0, 0, 0), accelerations[k][0] = arcs[k].acceleration;
    for (int i = 1; i < STAGES; i++) {
        LobVec3 velocities[MAX_COUPLED_ARCS] = {{0}}, found[MAX_COUPLED_ARCS];
        for (int k = 0; k < count; k++) {
            deltas[k][i] = weighted_sum(accelerations[k], weights[i], i, h);
            velocities[k] = lob_vec3_add(arcs[k].velocity, deltas[k][i]);
        }
        double elapsed = 0;
        for (int j = 0; j < i; j++) elapsed += weights[i][j] * h;
        LobVec3 travel = lob_vec3_add_scaled(weighted_sum(deltas[0], weights[i], i, h), arcs[0].velocity, elapsed);
        integrand->accelerate(integrand->forces, lob_vec3_add(arcs[0].position, travel), velocities, found);
        for (int k = 0; k < count; k++) accelerations[k][i] = found[k];
    }
    double error = 0;
    for (int k = 0; k < count; k++) {
        steps[k] = (RungeKuttaStep){weighted_sum(deltas[k], weights[STAGES - 1], STAGES - 1, 1), deltas[k][STAGES - 1],
                                    accelerations[k][STAGES - 1]};
        error += magnitude(weighted_sum(accelerations[k], error_weights, STAGES, h)) /
                 (integrand->tolerance * (1 + magnitude(arcs[k].velocity)));
    }
    return error;
}

/// Makes the arc the quintic Hermite curve that matches the step's position, velocity and acceleration at both ends.
static void fit_quintic(Arc *arc, const RungeKuttaStep *step, double h) {
    LobVec3 excess[3] = {lob_vec3_add_scaled(step->mean_delta_v, arc->acceleration, -h / 2),
                         lob_vec3_add_scaled(step->delta_v, arc->acceleration, -h),
                         lob_vec3_scale(lob_vec3_sub(step->last_acceleration, arc->acceleration), h)};
    double scale = 1 / h;
    for (int i = 0; i < 3; i++) arc->higher[i] = weighted_sum(excess, quintic_weights[i], 3, scale /= h);
    arc->integrated = true;
    arc->drag = 0;
    arc->duration = h;
    arc->last_velocity = lob_vec3_add(arc->velocity, step->delta_v);
}

bool integrate_arcs(const Integrand *integrand, Arc *arcs, double h, double min_duration) {
    while (h >= min_duration) {
        RungeKuttaStep steps[MAX_COUPLED_ARCS];
        double error = dormand_prince_step(integrand, arcs, h, steps);
        if (error <= 1) {
            for (int k = 0; k < integrand->arc_count; k++) fit_quintic(&arcs[k], &steps[k], h);
            return true;
        }
        h *= error < 1e4 ? 0.9 / sqrt(sqrt(error)) : 0.1;
    }
    return false;
}
