#include "physics/flight/runge_kutta.h"

enum { STAGES = DORMAND_PRINCE_STAGES };

/// The result of one Dormand-Prince 5(4) step, for one arc.
typedef struct RungeKuttaStep {
    LobVec3 mean_delta_v; ///< The mean velocity minus the initial velocity.
    LobVec3 delta_v, last_acceleration;
} RungeKuttaStep;

/// Returns the error relative to the allowed error, so at most 1 is acceptable.
static double dormand_prince_step(const Integrand *integrand, const Arc *arcs, double h, RungeKuttaStep *steps) {
    int count = integrand->arc_count;
    LobVec3 deltas[MAX_COUPLED_ARCS][STAGES], accelerations[MAX_COUPLED_ARCS][STAGES];
    for (int k = 0; k < count; k++) deltas[k][0] = lob_vec3(0, 0, 0), accelerations[k][0] = arcs[k].acceleration;
    for (int i = 1; i < STAGES; i++) {
        LobVec3 velocities[MAX_COUPLED_ARCS] = {{0}}, found[MAX_COUPLED_ARCS];
        for (int k = 0; k < count; k++) {
            deltas[k][i] = weighted_sum(accelerations[k], dormand_prince_weights[i], i, h);
            velocities[k] = lob_vec3_add(arcs[k].velocity, deltas[k][i]);
        }
        double elapsed = 0;
        for (int j = 0; j < i; j++) elapsed += dormand_prince_weights[i][j] * h;
        LobVec3 travel =
            lob_vec3_add_scaled(weighted_sum(deltas[0], dormand_prince_weights[i], i, h), arcs[0].velocity, elapsed);
        integrand->accelerate(integrand->forces, lob_vec3_add(arcs[0].position, travel), velocities, found);
        for (int k = 0; k < count; k++) accelerations[k][i] = found[k];
    }
    double error = 0;
    for (int k = 0; k < count; k++) {
        steps[k] = (RungeKuttaStep){weighted_sum(deltas[k], dormand_prince_weights[STAGES - 1], STAGES - 1, 1),
                                    deltas[k][STAGES - 1], accelerations[k][STAGES - 1]};
        error += magnitude(weighted_sum(accelerations[k], dormand_prince_errors, STAGES, h)) /
                 (INTEGRATION_TOLERANCE * (1 + magnitude(arcs[k].velocity)));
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
