/// Gets a character out of what it overlaps; or, where there is no room, lets a moving collider pass through it.
#ifndef PHYSICS_CHARACTERS_MOVER_CRUSH_H
#define PHYSICS_CHARACTERS_MOVER_CRUSH_H

#include "physics/characters/mover/mover.h"

/// Moves it by the shortest way out of colliders and other characters. False if it stays inside a collider.
bool push_out(Mover *mover);
/// For a character that has just been placed: if its legs are in a one-way floor and it is not rising, stands it on
/// that.
void rise_out_of_one_way(Mover *mover);
/// For when its walls and its ground leave it no velocity. False if none of them is a moving collider.
bool yield_to_crusher(Mover *mover);
/// Forgets the colliders that have passed through it. Returns whether one is crushing it still.
bool update_crushers(Mover *mover);

#endif
