/// Many spheres or points that share one set of options, and push nothing. They move as their world steps. Handles and
/// definitions work as in world.h.
///
/// A particle that vanishes or is deleted has *ended*. It meets nothing more, but keeps its index until the next step
/// begins, so that the others keep theirs. In a set that reports hits, so does one whose life is over.
#ifndef LOB_PARTICLES_H
#define LOB_PARTICLES_H

#include <lob/world.h>

LOB_BEGIN_API

/// The most particles in one set.
#define LOB_MAX_PARTICLES 100000000

typedef struct LobParticlesDef {
    double radius;
    LobMaterial material;
    double life; ///< Seconds from a particle's creation to its removal; may be infinite.
    /// Particles meet colliders that are not sensors. If the filter `has_meets`, they meet solid bodies too.
    LobFilter filter;
    bool hits;   ///< Their impacts are among the world's hits.
    bool vanish; ///< Each ends at its first impact.
} LobParticlesDef;

/// The bit of a particle's flags that is set once it has ended. The other bits are private.
#define LOB_PARTICLE_ENDED 1

/// Arrays by component, oldest particle first. Valid until the set is changed or its world steps.
typedef struct LobParticlesData {
    size_t count;
    const double *x, *y, *z, *vx, *vy, *vz;
    double radius;
    size_t ended_count; ///< Of `count`.
    const uint8_t *flags;
} LobParticlesData;

/// Particles start uniformly spread over a box, with directions uniform within a cone.
typedef struct LobEmission {
    size_t count;
    LobVec3 position, size; ///< The box's centre and edge lengths.
    LobVec3 direction;      ///< The cone's axis; not zero.
    double spread;          ///< The cone's half angle, 0 to pi.
    double min_speed, max_speed;
    double min_outward, max_outward; ///< A further speed, straight away from the centre.
    bool grid;                       ///< Place the particles on a regular grid, not at random.
} LobEmission;

LobParticlesDef lob_default_particles(void);
LobParticles lob_particles_create(LobWorld *world, const LobParticlesDef *def, LobError *error);
void lob_particles_remove(LobParticles particles);
bool lob_particles_exists(LobParticles particles);
LobParticlesDef lob_particles_get(LobParticles particles);
bool lob_particles_set(LobParticles particles, const LobParticlesDef *def, LobError *error);
LobParticles lob_world_first_particles(LobWorld *world);
LobParticles lob_particles_next(LobParticles particles);

/// Empty if the handle is stale. A step may leave work until the arrays are wanted, so this can take as long as one,
/// and how often it is called affects the rounding.
LobParticlesData lob_particles_data(LobParticles particles);
bool lob_particles_add(LobParticles particles, LobFlight particle, LobError *error);
/// One particle at the origin, heading along +Y with no speed.
LobEmission lob_default_emission(void);
bool lob_particles_emit(LobParticles particles, const LobEmission *emission, LobRandom *random, LobError *error);
/// `index` starts at 0.
bool lob_particles_put(LobParticles particles, size_t index, LobFlight particle, LobError *error);
/// Ends one particle. Harmless twice.
bool lob_particles_delete(LobParticles particles, size_t index, LobError *error);
void lob_particles_clear(LobParticles particles);
/// Whether every particle is still. True of an empty set.
bool lob_particles_resting(LobParticles particles);

LOB_END_API

#endif
