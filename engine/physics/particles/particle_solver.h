/// One particle's slice, by the solver that bodies use. It allocates nothing, so threads may run it.
#ifndef PHYSICS_PARTICLES_PARTICLE_SOLVER_H
#define PHYSICS_PARTICLES_PARTICLE_SOLVER_H

#include "physics/state/collider_tree.h"

/// Returns whether the particle then rests.
bool solve_particle(const CollisionProxy *proxy, LobFlight *flight, double duration);

#endif
