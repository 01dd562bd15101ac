/// A body that does not turn is *wedged* if it has two or more contacts with colliders. Each sweep ends by solving
/// those exactly, so that it slides smoothly along a crease and rests in a corner.
#ifndef PHYSICS_SOLVER_CONTACTS_WEDGES_H
#define PHYSICS_SOLVER_CONTACTS_WEDGES_H

#include "physics/solver/state/zones.h"

/// Call once the zone's batches are planned.
Stage list_wedges;
/// These follow the kernels' `solve` and `relax`.
Stage solve_wedges, relax_wedges;

#endif
