/// Takes a group through its substeps.
#ifndef PHYSICS_SOLVER_SUBSTEPS_H
#define PHYSICS_SOLVER_SUBSTEPS_H

#include "physics/solver/state/group.h"

/// Leaves the bodies' poses and motions, their contacts and their links as the slice ends.
void run_substeps(Group *group);

#endif
