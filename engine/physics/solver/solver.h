/// Moves the crowd through a slice: the piled and linked bodies, whose motion is substepped with contact and link
/// constraints because it has no closed form.
#ifndef PHYSICS_SOLVER_SOLVER_H
#define PHYSICS_SOLVER_SOLVER_H

#include "physics/state/slice.h"

/// Moves each body whose status is MODE_CROWDED, from its `start_time` on, and any sleeping body that one of them may
/// touch or is linked to.
void move_crowd(Slice *slice);

#endif
