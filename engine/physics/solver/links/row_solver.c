#include "physics/solver/links/row_solver.h"

#include "physics/solver/links/factor.h"

/// A slack chain is pulled taut one link in each round.
enum { MAX_ROUNDS = 48 };
/// Ratio to a row's response. With this compliance, it is as if it were not there.
#define ABSENT_COMPLIANCE 1e20

/// What a row would do if all the others kept their impulses.
typedef struct Outcome {
    Regime regime;
    double speed;
    double drive; ///< The impulse of a motor that is at its strength.
} Outcome;

/// The guess is local, and overshoots where other rows hold the bodies. So a row that `leaves` one limit is not caught
/// by the other in the same round, or the two could throw it back and forth.
static inline Outcome outcome_of(const Row *row, double speed, Regime leaves) {
    if (row->locked) return (Outcome){REGIME_AT_MAX, row->max_speed};
    double give = 1 + row->response * row->slope;
    Outcome outcome = {REGIME_FREE, (speed + row->response * (row->preload - row->impulse)) / give};
    if (row->max_drive > 0) {
        double needed = (row->law.speed - outcome.speed) * give / row->response;
        if (fabs(needed) <= row->max_drive) outcome = (Outcome){REGIME_DRIVEN, row->law.speed};
        else {
            double drive = copysign(row->max_drive, needed);
            outcome = (Outcome){needed > 0 ? REGIME_LAGGING : REGIME_LEADING,
                                outcome.speed + row->response * drive / give, drive};
        }
    }
    // A row that only just touches its limit starts as held, so that a taut chain is found in one round.
    if (outcome.speed >= row->max_speed - SPEED_EPSILON && leaves != REGIME_AT_MIN)
        return (Outcome){REGIME_AT_MAX, row->max_speed};
    return outcome.speed <= row->min_speed + SPEED_EPSILON && leaves != REGIME_AT_MAX
               ? (Outcome){REGIME_AT_MIN, row->min_speed}
               : outcome;
}

void iterate_rows(const LinkSystem *system, const Assembly *assembly, double mass_scale) {
    Motion *motions = system->group->motions;
    EACH_IN (const LinkConstraint, link, system->links, assembly->links) {
        Motion a = motions[link->bodies[0]], b = motions[link->bodies[1]];
        for (Row *row = system->rows + link->rows.first, *end = row + link->rows.count; row < end; row++) {
            if (row->response == 0) continue;
            double speed = link_row_speed(&a, &b, row) + row->curvature;
            Outcome outcome = outcome_of(row, speed, REGIME_FREE);
            double impulse = row->impulse + (outcome.speed - speed) * (1 / row->response);
            row->regime = outcome.regime;
            apply_to_row(&a, &b, row, (is_at_limit(outcome.regime) ? mass_scale * impulse : impulse) - row->impulse);
        }
        motions[link->bodies[0]].velocity = a.velocity, motions[link->bodies[0]].spin = a.spin;
        motions[link->bodies[1]].velocity = b.velocity, motions[link->bodies[1]].spin = b.spin;
    }
}

/// Sets each row's regime and compliance, and writes its residual. Returns whether a regime has changed.
static bool choose_regimes(const LinkSystem *system, Assembly *assembly, double regularity, bool gives,
                           double *residuals) {
    bool changed = false;
    EACH_IN (const LinkConstraint, link, system->links, assembly->links) {
        const Motion *a = &system->group->motions[link->bodies[0]], *b = &system->group->motions[link->bodies[1]];
        EACH_IN (Row, row, system->rows, link->rows) {
            double *residual = &residuals[row - system->rows], speed = link_row_speed(a, b, row) + row->curvature,
                   compliance;
            *residual = 0;
            if (row->response == 0) continue;
            Outcome outcome = outcome_of(row, speed, row->regime);
            if (is_at_limit(outcome.regime) || outcome.regime == REGIME_DRIVEN) {
                compliance = regularity * row->response;
                *residual =
                    outcome.speed - speed - (gives && is_at_limit(outcome.regime) ? compliance * row->impulse : 0);
            } else {
                compliance = 1 / greater(row->slope, 1 / (ABSENT_COMPLIANCE * row->response));
                *residual = compliance * (row->preload + outcome.drive - row->slope * speed - row->impulse);
            }
            changed |= outcome.regime != row->regime;
            assembly->factored &= compliance == row->compliance;
            row->regime = outcome.regime;
            row->compliance = compliance;
        }
    }
    return changed;
}

void solve_rows(const LinkSystem *system, Assembly *assembly, double regularity, bool gives) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (!choose_regimes(system, assembly, regularity, gives, system->residuals) && round > 0) return;
        if (!assembly->factored) factor(system, assembly, system->work);
        assembly->factored = true;
        substitute(system, assembly, system->residuals);
        EACH_IN (const LinkConstraint, link, system->links, assembly->links) {
            Motion *a = &system->group->motions[link->bodies[0]], *b = &system->group->motions[link->bodies[1]];
            EACH_IN (Row, row, system->rows, link->rows) apply_to_row(a, b, row, system->residuals[row - system->rows]);
        }
        if (assembly->all_locked) return;
    }
    // The regimes go round in a circle. This leaves each row with an impulse that its law allows.
    iterate_rows(system, assembly, 1);
}
