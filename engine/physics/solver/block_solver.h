/// Several colliders that hold one thing. Solved in turns, walls that are nearly parallel or nearly opposed would take
/// hundreds of rounds to agree, so the rounds end with an exact answer.
#ifndef PHYSICS_SOLVER_BLOCK_SOLVER_H
#define PHYSICS_SOLVER_BLOCK_SOLVER_H

#include "physics/state/collider_tree.h"

typedef struct Wedge {
    Grip *grips[MAX_TOUCHES];
    const Collider *colliders[MAX_TOUCHES];
    int count;
} Wedge;

static inline void wedge_add(Wedge *wedge, Grip *grip, const Collider *collider) {
    wedge->grips[wedge->count] = grip;
    wedge->colliders[wedge->count++] = collider;
}

/// Replaces the grips' pushes, which `velocity` includes, by the least that keep it out of every wall for `h` seconds.
/// Returns the new velocity. If the walls leave no way out, nothing changes.
LobVec3 wedge_solve(const Wedge *wedge, LobVec3 velocity, double h);

#endif
