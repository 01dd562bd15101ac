/// Corner correction: a jump that only clips a ceiling goes on past it.
#ifndef PHYSICS_CHARACTERS_MOVER_CORNERS_H
#define PHYSICS_CHARACTERS_MOVER_CORNERS_H

#include "physics/characters/mover/mover.h"

/// Moves a rising character to the side of a corner that its head has clipped, by the shortest way. For the rest of the
/// slice, it does not walk back under.
bool round_corner(Mover *mover, LobVec3 normal);

#endif
