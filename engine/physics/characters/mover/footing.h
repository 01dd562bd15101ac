/// What a character can stand on, and how it gets up and down steps.
#ifndef PHYSICS_CHARACTERS_MOVER_FOOTING_H
#define PHYSICS_CHARACTERS_MOVER_FOOTING_H

#include "physics/characters/mover/mover.h"

/// Finds the best footing among what the character touches, and stands it exactly on that. False if there is none.
bool find_footing(Mover *mover, Footing *footing);
/// Lowers the character by up to `reach`, on to a footing. False, leaving it where it was, if it finds none.
bool lower_to_footing(Mover *mover, double reach, Footing *footing);
/// After a move of `length` along the ground, brings the character down to a footing within `snap` of its last one.
bool snap_to_ground(Mover *mover, double length);
/// Whether the character walks up what it has met as it would up a slope.
bool is_slope(const Mover *mover, const Meeting *meeting);
/// Lifts the character, moves it by the level `travel`, and sets it down within `step` above its last footing. Returns
/// the fraction of `travel` that it went; 0 if it cannot, and then it has not moved.
double step_up(Mover *mover, LobVec3 travel);
/// From the character's position to the height of its feet.
LobVec3 foot_of(const Mover *mover);

#endif
