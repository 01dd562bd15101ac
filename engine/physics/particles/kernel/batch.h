/// The fast path for particles that meet nothing, or only a level floor. It moves several at a time with SIMD, by the
/// formulas of flight/, and leaves the rest to `solve_particle`.
#ifndef PHYSICS_PARTICLES_KERNEL_BATCH_H
#define PHYSICS_PARTICLES_KERNEL_BATCH_H

#include "physics/particles/kernel/clearance.h"
#include "physics/particles/set/particle_set.h"

enum { MAX_BATCH_SIZE = 1024 };

/// What is the same for all of one set in one slice.
typedef struct FlightBatch {
    double duration;
    Dynamics dynamics;
    LobVec3 force; ///< The acceleration of a particle that stands still.
    DragFactors factors;
    int terms, newton_steps; ///< Series terms and Newton steps that solve a bounce to full precision.
    /// Whether flight has no closed form; and whether flight or sliding has none.
    bool integrates_flight, integrates_landings;
    bool drifts;  ///< Nothing that a particle can meet changes its flight along X and Z, so the kernel leaves those.
    bool reports; ///< A landing makes a hit, so the kernel skips it.
    bool hops;    ///< What the kernel skips may try `hop`.
    Surroundings surroundings;
} FlightBatch;

static inline bool is_vertical(LobVec3 v) {
    return v.x == 0 && v.z == 0;
}

/// Moves `count` particles from `first` on, at most MAX_BATCH_SIZE. Each that needs `solve_particle` is left unchanged,
/// with its bit set in `skipped`.
typedef void BatchKernel(const FlightBatch *batch, const Columns *columns, size_t first, size_t count,
                         uint64_t *skipped);

/// The kernels agree bit for bit.
BatchKernel batch_portable, batch_avx2;

#endif
