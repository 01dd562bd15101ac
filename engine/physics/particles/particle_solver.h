/// Moves one particle through a slice, by the same methods as a body. It allocates nothing, so threads may run it.
#ifndef PHYSICS_PARTICLES_PARTICLE_SOLVER_H
#define PHYSICS_PARTICLES_PARTICLE_SOLVER_H

#include "physics/colliders/collider_tree.h"

typedef struct ParticleMove {
    const CollisionProxy *proxy;
    double duration;
    bool vanish;                 ///< It stops for good at its first hit. To start inside something is a hit.
    ColliderHitCallback *on_hit; ///< May be NULL.
    void *data;
} ParticleMove;

/// To grind is to slide on something that moves, or on a slope with friction.
typedef enum ParticleFate { FATE_MOVING, FATE_GRINDING, FATE_RESTING, FATE_VANISHED } ParticleFate;

ParticleFate solve_particle(const ParticleMove *move, LobFlight *flight);

#endif
