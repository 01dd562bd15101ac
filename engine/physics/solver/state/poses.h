/// Keeping a solver body's pose, and what follows from it.
#ifndef PHYSICS_SOLVER_STATE_POSES_H
#define PHYSICS_SOLVER_STATE_POSES_H

#include "physics/solver/state/zones.h"

/// Starts the group's body at `index` from its definition.
void start_solver_body(Group *group, uint32_t index, Body *record, float heft);
/// The body's rotation after a scaled turn.
LobQuat rotation_after(const Group *group, const SolverBody *body, LobVec3 turn);

/// The frame that the body has with its centre at `center`.
static inline Frame frame_about(const SolverBody *body, LobVec3 center, LobQuat rotation) {
    const LobVec3 *pivot = &body->body->geometry.center;
    if (!body->turns || lob_vec3_is_zero(*pivot)) return (Frame){center, rotation};
    return (Frame){lob_vec3_sub(center, lob_quat_rotate(rotation, *pivot)), rotation};
}

static inline Frame solver_frame(const SolverBody *body) {
    return frame_about(body, body->center, body->rotation);
}

/// Applies each body's `travel` and `turned`. Nothing is let through a collider that the contacts missed.
Stage update_poses;
/// These two stand on either side of a correction of positions. In between, a body's velocity and spin stand for how
/// far it is to be moved, from zero.
Stage begin_correction, end_correction;

#endif
