#include "physics/particle_set.h"
#include "physics/particle_solver.h"
#include "physics/slice.h"

void move_particles(Slice *slice) {
    LobWorld *world = slice->world;
    EACH (ParticleSet, set, &world->particle_sets) {
        expire_particles(set, world->time + slice->duration);
        Columns columns = columns_of(set);
        Traveller traveller = {world, &set->def.material, sphere_form(set->def.radius), 0, NONE};
        set->resting = true;
        for (size_t i = 0; i < set->count; i++) {
            LobFlight flight = particle_at(&columns, i);
            set->resting &= solve_particle(&traveller, &flight, slice->duration);
            put_particle(&columns, i, flight);
        }
    }
}
