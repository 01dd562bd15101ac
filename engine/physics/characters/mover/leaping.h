/// A character in the air. Its free part follows the flight model, and it slides along what it cannot stand on.
#ifndef PHYSICS_CHARACTERS_MOVER_LEAPING_H
#define PHYSICS_CHARACTERS_MOVER_LEAPING_H

#include "physics/characters/mover/mover.h"

/// Moves it until the slice ends or it lands.
void move_in_air(Mover *mover);
/// Stands it on the footing, with what is level of its free part.
void land(Mover *mover, const Footing *footing);

#endif
