/// Moves particles through a slice: in vectorised batches where possible, and otherwise one by one with the full
/// solver.
#ifndef PHYSICS_PARTICLES_PARTICLE_STEP_H
#define PHYSICS_PARTICLES_PARTICLE_STEP_H

#include "physics/slice/slice.h"

/// Removes the expired particles of every set, and moves the rest.
void move_particles(Slice *slice);

#endif
