/// Hands a character to the solver as a plain body, and takes back what stands of the result.
#ifndef PHYSICS_CHARACTERS_HANDOVER_H
#define PHYSICS_CHARACTERS_HANDOVER_H

#include "physics/characters/walker.h"

/// Gives the body the state in which the solver is to see it.
void hand_to_solver(Crowd *crowd, Walker *walker);
/// Decides whether it was jostled. If not, puts the body back where it started.
void take_from_solver(Crowd *crowd, Walker *walker);
/// For a jostled character: finds whether it stands, and splits the solver's velocity into its parts.
void split_velocity(Mover *mover, const Walker *walker);
/// Call once its outcome is stored, to leave what the solver needs for the next slice.
void finish_handover(const Mover *mover, const Walker *walker);

#endif
