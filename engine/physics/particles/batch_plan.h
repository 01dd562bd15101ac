/// Works out the coefficients and the exclusion zones with which a set's particles can fly in batches.
#ifndef PHYSICS_PARTICLES_BATCH_PLAN_H
#define PHYSICS_PARTICLES_BATCH_PLAN_H

#include "physics/colliders/collider_tree.h"
#include "physics/particles/batch.h"

/// Returns the kernel to use; or NULL, if every particle needs `solve_particle`.
BatchKernel *plan_batch(FlightBatch *batch, const CollisionProxy *proxy, const LobParticlesDef *def, double duration);

#endif
