/// The impulses of an impact between two free bodies.
#ifndef PHYSICS_IMPACTS_PAIR_IMPACT_H
#define PHYSICS_IMPACTS_PAIR_IMPACT_H

#include "physics/impacts/trajectory.h"

/// Applies bounce and friction. `normal` points at `a`. False, changing nothing, if their supports leave the two no way
/// to part.
bool resolve_pair_impact(Trajectory *a, Trajectory *b, LobVec3 normal, double closing);

#endif
