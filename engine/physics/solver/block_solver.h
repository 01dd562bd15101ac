/// Several colliders that hold one thing. Solved in turns, walls that are nearly parallel or nearly opposed would take
/// hundreds of rounds to agree, so the rounds end with an exact answer.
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

/// Replaces the grips' pushes, which `velocity` includes, by the least that keep it out of every wall for `h` seconds.
/// Returns the new velocity. If the walls leave no way out, nothing changes.
LobVec3 block_solver_solve(const BlockSolver *solver, LobVec3 velocity, double h);

#endif
