/// The contact constraint, solved by sequential impulses with soft constraints. Bodies do not rotate in collisions, so
/// an impulse is kept as the change in relative velocity that it makes, in m/s.
#ifndef PHYSICS_SOLVER_CONTACT_CONSTRAINT_H
#define PHYSICS_SOLVER_CONTACT_CONSTRAINT_H

#include "physics/flight/vector_math.h"

/// A lasting contact. The impulses are those accumulated over the current substep.
typedef struct ContactConstraint {
    LobVec3 normal, friction_impulse;
    double distance, normal_impulse;
    bool touching; ///< The two have touched, and not parted since.
} ContactConstraint;

static inline LobVec3 contact_impulse(const ContactConstraint *constraint) {
    return lob_vec3_add_scaled(constraint->friction_impulse, constraint->normal, constraint->normal_impulse);
}

/// A soft constraint: an overlap acts as a damped spring, solved implicitly.
typedef struct Softness {
    double bias_rate;  ///< 1/s. The separating speed asked for each metre of overlap.
    double mass_scale; ///< The fraction of the needed impulse that is applied.
    double inverse_h;  ///< Substeps in a second.
} Softness;

static inline Softness rigid_softness(double h) {
    return (Softness){0, 1, 1 / h};
}

/// One iteration. Returns the change in the relative velocity.
static inline LobVec3 solve_contact(ContactConstraint *constraint, LobVec3 relative, double friction,
                                    Softness softness) {
    const double max_recovery_speed = 3;
    double opening = lob_vec3_dot(relative, constraint->normal);
    // Branch-free, since in a pile these branches would be unpredictable.
    double apart = constraint->distance > 0;
    double allowed =
        greater(constraint->distance * (softness.bias_rate + apart * (softness.inverse_h - softness.bias_rate)),
                -max_recovery_speed);
    double mass_scale = softness.mass_scale + apart * (1 - softness.mass_scale);
    double needed = constraint->normal_impulse - opening - allowed,
           normal_impulse = mass_scale / 2 * (needed + fabs(needed));
    LobVec3 change = lob_vec3_scale(constraint->normal, normal_impulse - constraint->normal_impulse);
    constraint->normal_impulse = normal_impulse;
    if (friction == 0) return change;
    LobVec3 friction_impulse =
        project_on_plane(lob_vec3_sub(constraint->friction_impulse, relative), constraint->normal);
    double max_friction = friction * normal_impulse, square = lob_vec3_length2(friction_impulse);
    if (square > max_friction * max_friction)
        friction_impulse = lob_vec3_scale(friction_impulse, max_friction / sqrt(square));
    change = lob_vec3_add(change, lob_vec3_sub(friction_impulse, constraint->friction_impulse));
    constraint->friction_impulse = friction_impulse;
    return change;
}

#endif
