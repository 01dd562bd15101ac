/// One particle's slice, by the solver that bodies use. It allocates nothing, so threads may run it.
#ifndef PHYSICS_PARTICLE_SOLVER_H
#define PHYSICS_PARTICLE_SOLVER_H

#include "physics/scenery.h"

/// Returns whether the particle then rests.
bool solve_particle(const Traveller *traveller, LobFlight *flight, double duration);

#endif
