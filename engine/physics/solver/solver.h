/// The constraint solver. It moves the bodies whose motion has no closed form: those that are piled or linked, and
/// those that are not simple. solver.c lists its steps.
#ifndef PHYSICS_SOLVER_SOLVER_H
#define PHYSICS_SOLVER_SOLVER_H

#include "physics/slice/slice.h"

/// Moves each body whose status is MODE_SUBSTEPPED, from its `start_time` on, and any sleeping body that one of them
/// may touch or is linked to.
void move_substepped_bodies(Slice *slice);

#endif
