/// Solves all of one body's contacts with colliders at once, as a small linear complementarity problem. Sequential
/// impulses would take hundreds of iterations on walls that are nearly parallel or nearly opposed, so the iterations
/// end with this exact solve.
#ifndef PHYSICS_SOLVER_BLOCK_SOLVER_H
#define PHYSICS_SOLVER_BLOCK_SOLVER_H

#include "physics/solver/contact_constraint.h"
#include "physics/state/contacts.h"

typedef struct BlockSolver {
    ContactConstraint *constraints[MAX_CONTACTS];
    const Collider *colliders[MAX_CONTACTS];
    int count;
} BlockSolver;

static inline void block_solver_add(BlockSolver *solver, ContactConstraint *constraint, const Collider *collider) {
    solver->constraints[solver->count] = constraint;
    solver->colliders[solver->count++] = collider;
}

/// Replaces the normal impulses, which `velocity` already includes, with the smallest that keep the body out of every
/// wall for `h` seconds. Returns the new velocity. If there is no solution, nothing changes.
LobVec3 block_solver_solve(const BlockSolver *solver, LobVec3 velocity, double h);

#endif
