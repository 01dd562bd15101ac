/// Stores where a mover has ended in its body and its character: its velocity, its ground, and what it touches.
#ifndef PHYSICS_CHARACTERS_OUTCOME_H
#define PHYSICS_CHARACTERS_OUTCOME_H

#include "physics/characters/mover/mover.h"

/// The velocity of the ground under its feet, at the end of the slice.
LobVec3 ground_velocity(const Mover *mover, const Footing *footing);
/// As much of a level velocity as the walls that it now touches allow.
LobVec3 unblocked_part(Mover *mover, LobVec3 walk);
void store_outcome(Mover *mover);

#endif
