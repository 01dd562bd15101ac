/// Ends a group's slice: finds what each body stands on, lets still bodies rest, and writes them all back.
#ifndef PHYSICS_SOLVER_SETTLE_H
#define PHYSICS_SOLVER_SETTLE_H

#include "physics/solver/state/group.h"

void settle_group(Group *group);

#endif
