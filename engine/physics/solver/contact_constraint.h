/// What passes between two things that touch. Nothing turns, so all of it is a change in their relative velocity.
#ifndef PHYSICS_SOLVER_CONTACT_CONSTRAINT_H
#define PHYSICS_SOLVER_CONTACT_CONSTRAINT_H

#include "physics/collision/separation.h"

/// Crowded things this close are touching.
#define CONTACT_MARGIN 1e-3

/// How two things meet.
typedef struct Surface {
    double bounce, friction, rest_speed;
} Surface;

static inline double rebound_of(Surface surface, double closing) {
    double rebound = lesser(surface.bounce * closing, 1e12);
    return rebound < surface.rest_speed ? 0 : rebound;
}

/// The relative velocity after an impact.
static inline LobVec3 after_impact(Surface surface, LobVec3 relative, LobVec3 normal, double closing) {
    LobVec3 sliding = shortened(across(relative, normal), surface.friction * (1 + surface.bounce) * closing);
    return lob_vec3_add_scaled(sliding, normal, rebound_of(surface, closing));
}

/// A lasting contact. `push` and `rub` are what it has added over a substep, along the normal and across it.
typedef struct Grip {
    LobVec3 normal, rub;
    double distance, push;
    bool met; ///< They have touched, and not parted since.
} Grip;

static inline LobVec3 grip_total(const Grip *grip) {
    return lob_vec3_add_scaled(grip->rub, grip->normal, grip->push);
}

/// How a contact answers an overlap: as a damped spring, solved implicitly.
typedef struct Softness {
    double rate;       ///< Of the overlap, undone in a second.
    double share;      ///< Of the speed that is lacking, supplied.
    double per_second; ///< Substeps.
} Softness;

static inline Softness rigid(double h) {
    return (Softness){0, 1, 1 / h};
}

/// One round of the solver. Returns the change in `relative`.
static inline LobVec3 grip_solve(Grip *grip, LobVec3 relative, double friction, Softness softness) {
    const double fastest_recovery = 3;
    double opening = lob_vec3_dot(relative, grip->normal);
    // Arithmetic in place of branches, which a pile would take at random.
    double apart = grip->distance > 0;
    double allowed =
        greater(grip->distance * (softness.rate + apart * (softness.per_second - softness.rate)), -fastest_recovery);
    double share = softness.share + apart * (1 - softness.share);
    double lacking = grip->push - opening - allowed, push = share / 2 * (lacking + fabs(lacking));
    LobVec3 change = lob_vec3_scale(grip->normal, push - grip->push);
    grip->push = push;
    if (friction == 0) return change;
    LobVec3 rub = across(lob_vec3_sub(grip->rub, relative), grip->normal);
    double most = friction * push, square = lob_vec3_length2(rub);
    if (square > most * most) rub = lob_vec3_scale(rub, most / sqrt(square));
    change = lob_vec3_add(change, lob_vec3_sub(rub, grip->rub));
    grip->rub = rub;
    return change;
}

#endif
