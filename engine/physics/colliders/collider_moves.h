/// Moves the colliders through a step, by their velocities, their parents and `lob_collider_move_to`.
#ifndef PHYSICS_COLLIDERS_COLLIDER_MOVES_H
#define PHYSICS_COLLIDERS_COLLIDER_MOVES_H

#include "physics/state/world_state.h"

/// Gives each collider that has been asked to move the velocity and spin that get it there in `seconds`.
void start_collider_moves(LobWorld *world, double seconds);
/// Call after a slice. Moves the colliders to its end, and stops those that have arrived.
void advance_colliders(LobWorld *world, double duration);

#endif
