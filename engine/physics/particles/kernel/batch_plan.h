/// Whether a set can take the fast path in this slice, and with what.
#ifndef PHYSICS_PARTICLES_KERNEL_BATCH_PLAN_H
#define PHYSICS_PARTICLES_KERNEL_BATCH_PLAN_H

#include "physics/particles/kernel/batch.h"

/// Fills in the batch, and returns its kernel; NULL if every particle needs `solve_particle`, or the arena has failed.
BatchKernel *plan_batch(FlightBatch *batch, Arena *arena, const CollisionProxy *proxy, const ParticleSet *set,
                        double duration);

#endif
