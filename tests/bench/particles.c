/// A million particles with drag fall from 1 to 10 m and bounce on a floor. Prints the mean step in milliseconds.
///   particles lob|bare [SIZE_FACTOR [THREADS]]
/// `bare` is the least that any engine must do: Euler steps over six arrays, with no floor.
#include "measure.h"

#include "physics/particles/contents.h"

#include <lob/particles.h>
#include <string.h>

enum { STEPS = 360 };
static const double DT = 1.0 / 60, GRAVITY = 9.81, DRAG = 0.1, BOUNCE = 0.8;

static LobError error;

static LobFlight next_particle(LobRandom *random) {
    double unit[5];
    for (int i = 0; i < 5; i++) unit[i] = lob_random_unit(random);
    return (LobFlight){{20 * unit[0] - 10, 1 + 9 * unit[1], 20 * unit[2] - 10}, {2 * unit[3] - 1, 0, 2 * unit[4] - 1}};
}

static void report_heights(const double *y, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += y[i];
    report("height", sum / (double)count);
}

static void run_lob(size_t count, int threads) {
    LobPool *pool = lob_pool_create(threads, &error);
    ensure(pool != NULL, error.message);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorld *world = lob_world_create(&context, &(LobWorldDef){.gravity = {0, -GRAVITY, 0}}, &error);
    ensure(world != NULL, error.message);
    LobColliderDef floor = lob_default_collider();
    ensure(lob_collider_exists(lob_collider_create(world, &floor, &error)), error.message);
    LobParticlesDef def = lob_default_particles();
    def.material.drag = DRAG;
    def.material.bounce = BOUNCE;
    LobParticles particles = lob_particles_create(world, &def, &error);
    LobRandom random = lob_random_seeded(1);
    for (size_t i = 0; i < count; i++)
        ensure(lob_particles_add(particles, next_particle(&random), &error), error.message);

    double start = clock_now();
    for (int step = 0; step < STEPS; step++) ensure(lob_world_step(world, DT, &error), error.message);
    report("step", (clock_now() - start) * 1000 / STEPS);
    report_heights(lob_particles_data(particles).y, count);
    printf("hash %016llx\n", (unsigned long long)particles_hash(particles));
    lob_world_destroy(world);
    lob_pool_destroy(pool);
}

static void step_axis(double *restrict places, double *restrict speeds, size_t count, double push) {
    for (size_t i = 0; i < count; i++) {
        speeds[i] = speeds[i] * (1 - DRAG * DT) + push * DT;
        places[i] += speeds[i] * DT;
    }
}

static void run_bare(size_t count) {
    double *places = malloc(6 * count * sizeof *places);
    ensure(places != NULL, "");
    double *speeds = places + 3 * count;
    LobRandom random = lob_random_seeded(1);
    for (size_t i = 0; i < count; i++) {
        LobFlight particle = next_particle(&random);
        LobVec3 p = particle.position, v = particle.velocity;
        double values[6] = {p.x, p.y, p.z, v.x, v.y, v.z};
        for (int k = 0; k < 6; k++) places[k * count + i] = values[k];
    }
    double start = clock_now();
    for (int step = 0; step < STEPS; step++)
        for (int axis = 0; axis < 3; axis++)
            step_axis(places + axis * count, speeds + axis * count, count, axis == 1 ? -GRAVITY : 0);
    report("step", (clock_now() - start) * 1000 / STEPS);
    report_heights(places + count, count);
    free(places);
}

int main(int count, char **arguments) {
    size_t size = (size_t)ceil(1e6 * number_argument(count, arguments, 2));
    if (count > 1 && strcmp(arguments[1], "lob") == 0) run_lob(size, (int)number_argument(count, arguments, 3));
    else if (count > 1 && strcmp(arguments[1], "bare") == 0) run_bare(size);
    else ensure(false, "particles lob|bare [SIZE_FACTOR [THREADS]]");
    return 0;
}
