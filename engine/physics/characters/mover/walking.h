/// A character on the ground. Its level velocity is as it would be on a flat floor, and its height follows the ground.
#ifndef PHYSICS_CHARACTERS_MOVER_WALKING_H
#define PHYSICS_CHARACTERS_MOVER_WALKING_H

#include "physics/characters/mover/mover.h"

/// Moves it until the slice ends or it leaves the ground.
void walk_on_ground(Mover *mover);

#endif
