/// The quick way through a slice, for particles that meet nothing or only a level floor: one formula, with its
/// coefficients worked out once, applied to several particles at a time.
#ifndef PHYSICS_PARTICLES_BATCH_H
#define PHYSICS_PARTICLES_BATCH_H

#include "physics/particles/particle_set.h"

enum { DRIFT_BATCH = 1024, MAX_HAZARDS = 8 };

typedef struct Drift {
    double duration, drag, brake;
    LobVec3 force; ///< The acceleration of a particle that stands still.
    Gains gains;

    /// The height of a resting particle's centre, or -infinity. The floor has no friction, so it changes only y and vy.
    double floor;
    Surface surface;
    int terms, corrections; ///< What full precision takes, in the series and in Newton's method, for a bounce.

    /// A particle is left to the full solver if it starts or ends behind one of these planes, or spans one of the
    /// boxes.
    LobPlane planes[MAX_HAZARDS];
    LobBounds boxes[MAX_HAZARDS];
    int plane_count, box_count;
} Drift;

/// Moves particles `first` on, at most DRIFT_BATCH of them, and sets in `left` a bit for each that it left as it was.
typedef void DriftKernel(const Drift *drift, const Columns *columns, size_t first, size_t count, uint64_t *left);

/// They agree bit for bit.
DriftKernel drift_portable, drift_avx2;

#endif
