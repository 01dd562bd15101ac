/// What a reload needs to compare a set of particles, and to carry it into another world.
#ifndef PHYSICS_PARTICLES_CONTENTS_H
#define PHYSICS_PARTICLES_CONTENTS_H

#include <lob/particles.h>

/// A hash of every position and velocity, bit for bit.
uint64_t particles_hash(LobParticles particles);
/// Replaces the particles of one set with those of another, of any world. They keep their ages.
bool particles_copy(LobParticles to, LobParticles from, LobError *error);

#endif
