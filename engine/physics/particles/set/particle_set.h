/// A particle set's arrays, for the code that moves them.
#ifndef PHYSICS_PARTICLES_SET_PARTICLE_SET_H
#define PHYSICS_PARTICLES_SET_PARTICLE_SET_H

#include "physics/state/world_state.h"

/// A particle's flags. One that is asleep is at rest on something that stands still. One that grinds is not worth
/// trying the faster methods on.
enum { PARTICLE_ENDED = LOB_PARTICLE_ENDED, PARTICLE_ASLEEP = 2, PARTICLE_GRINDS = 4 };

/// Pointers to a set's arrays, each starting at the oldest particle.
typedef struct Columns {
    double *x, *y, *z, *vx, *vy, *vz;
    uint8_t *flags;
} Columns;

/// The set's `block` must be allocated.
static inline Columns columns_of(const ParticleSet *set) {
    double *x = set->block + set->first;
    size_t n = set->capacity;
    return (Columns){
        x, x + n, x + 2 * n, x + 3 * n, x + 4 * n, x + 5 * n, (uint8_t *)(set->block + COMPONENTS * n) + set->first};
}

static inline Columns columns_from(Columns c, size_t i) {
    return (Columns){c.x + i, c.y + i, c.z + i, c.vx + i, c.vy + i, c.vz + i, c.flags + i};
}

static inline LobFlight particle_at(const Columns *columns, size_t i) {
    return (LobFlight){{columns->x[i], columns->y[i], columns->z[i]}, {columns->vx[i], columns->vy[i], columns->vz[i]}};
}

static inline void put_particle(const Columns *columns, size_t i, LobFlight flight) {
    columns->x[i] = flight.position.x;
    columns->y[i] = flight.position.y;
    columns->z[i] = flight.position.z;
    columns->vx[i] = flight.velocity.x;
    columns->vy[i] = flight.velocity.y;
    columns->vz[i] = flight.velocity.z;
}

/// Brings the arrays up to date, and leaves no drift.
void catch_up(const LobContext *context, ParticleSet *set);

bool valid_emission(const LobEmission *emission, LobError *error);
/// Writes the emission's particles from index `first` on.
void fill_with_emission(const Columns *columns, size_t first, const LobEmission *emission, bool flat,
                        LobRandom *random);

void end_particle(ParticleSet *set, size_t index);
bool has_expired(const ParticleSet *set, size_t index, double time);
/// Removes the particles whose life is over at `time`; or, if the set reports hits, ends them.
void expire_particles(ParticleSet *set, double time);
void drop_ended_particles(ParticleSet *set);

/// Frees the set's arrays, but not its slot.
void particle_set_free(const LobContext *context, ParticleSet *set);

#endif
