/// Moves one particle through a slice, by the same methods as a body. It allocates nothing, so threads may run it.
#ifndef PHYSICS_PARTICLES_PARTICLE_SOLVER_H
#define PHYSICS_PARTICLES_PARTICLE_SOLVER_H

#include "physics/colliders/collider_tree.h"

/// Returns whether the particle ends at rest.
bool solve_particle(const CollisionProxy *proxy, LobFlight *flight, double duration);

#endif
