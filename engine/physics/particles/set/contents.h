/// What a scene needs to read a set of particles, to compare it, and to carry it into another world.
#ifndef PHYSICS_PARTICLES_SET_CONTENTS_H
#define PHYSICS_PARTICLES_SET_CONTENTS_H

#include "physics/flight/drift.h"

#include <lob/particles.h>

/// A set's arrays, and the drift that they lack.
typedef struct StoredParticles {
    LobParticlesData data;
    Drift drift;
} StoredParticles;

/// Unlike `lob_particles_data`, this changes nothing, so that looking at a scene cannot change its rounding.
StoredParticles particles_as_stored(LobParticles particles);

static inline LobFlight stored_particle(const StoredParticles *stored, size_t i) {
    const LobParticlesData *d = &stored->data;
    return drifted(&stored->drift, (LobFlight){{d->x[i], d->y[i], d->z[i]}, {d->vx[i], d->vy[i], d->vz[i]}});
}

/// A hash of every position and velocity, bit for bit.
uint64_t particles_hash(LobParticles particles);
/// Replaces the particles of one set with those of another, of any world. They keep their ages.
bool particles_copy(LobParticles to, LobParticles from, LobError *error);

#endif
