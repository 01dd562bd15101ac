/// The quick way through a slice, for particles that meet nothing or only a level floor: one formula, with its
/// coefficients worked out once, applied to several particles at a time.
#ifndef PHYSICS_PARTICLES_BATCH_H
#define PHYSICS_PARTICLES_BATCH_H

#include "physics/particles/particle_set.h"
#include "physics/state/contact_material.h"

enum { MAX_BATCH_SIZE = 1024, MAX_EXCLUSIONS = 8 };

typedef struct FlightBatch {
    double duration, drag, brake;
    LobVec3 force; ///< The acceleration of a particle that stands still.
    DragFactors factors;

    /// The height of a resting particle's centre, or -infinity. The floor has no friction, so it changes only y and vy.
    double floor;
    ContactMaterial material;
    int terms, newton_steps; ///< What full precision takes, in the series and in Newton's method, for a bounce.

    /// A particle is left to the full solver if it starts or ends behind one of these planes, or spans one of the
    /// boxes.
    LobPlane planes[MAX_EXCLUSIONS];
    LobBounds boxes[MAX_EXCLUSIONS];
    int plane_count, box_count;
} FlightBatch;

/// Moves particles `first` on, at most DRIFT_BATCH of them, and sets in `left` a bit for each that it left as it was.
typedef void BatchKernel(const FlightBatch *batch, const Columns *columns, size_t first, size_t count,
                         uint64_t *skipped);

/// They agree bit for bit.
BatchKernel batch_portable, batch_avx2;

#endif
