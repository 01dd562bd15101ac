/// A *flyer* is one of the solver's bodies that can touch nothing in this slice. It needs no substeps.
#ifndef PHYSICS_SOLVER_FLYERS_H
#define PHYSICS_SOLVER_FLYERS_H

#include "physics/solver/candidates.h"

/// For a body that has no link and is in no pair.
bool is_flyer(const Slice *slice, const Candidate *candidate);
/// Moves the candidates at these indices.
void move_flyers(const Candidates *candidates, const uint32_t *indices, uint32_t count);

#endif
