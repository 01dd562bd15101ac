/// Inside an attractor's radius the pull is a spring's, so a body that stays there is a damped harmonic oscillator. It
/// may go round many times in a slice, which would take thousands of arcs to integrate.
#ifndef PHYSICS_IMPACTS_CORE_ORBIT_H
#define PHYSICS_IMPACTS_CORE_ORBIT_H

#include "physics/impacts/trajectory.h"

/// Moves a trajectory to `end` in closed form, if it stays in one core and clear of all colliders. Else does nothing.
/// It takes no account of other bodies.
void advance_in_core(Trajectory *trajectory, double end);

#endif
