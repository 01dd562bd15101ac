/// A million particles with drag fall from 1 to 10 m and bounce on a floor. Prints the mean step in milliseconds.
///   particles plain|friction|box|quadratic|terrain [SIZE_FACTOR [THREADS]]
/// Each workload differs from `plain` in one thing. The time includes reading the particles once, at the end.
#include "measure.h"

#include "physics/particles/set/contents.h"

#include <lob/mesh_builders.h>
#include <lob/particles.h>
#include <string.h>

enum { STEPS = 360, TERRAIN_CELLS = 64 };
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

/// Rolling hills up to a metre high, 40 m square.
static LobShape terrain(const LobContext *context) {
    LobMesh *sheet =
        lob_mesh_plane(context, lob_vec2(40, 40), (int[]){TERRAIN_CELLS, TERRAIN_CELLS}, lob_vec3(0, 1, 0), &error);
    ensure(sheet != NULL, error.message);
    static LobVec3 points[(TERRAIN_CELLS + 1) * (TERRAIN_CELLS + 1)];
    for (size_t i = 0; i < lob_mesh_data(sheet)->vertex_count; i++) {
        points[i] = lob_mesh_data(sheet)->vertices[i];
        points[i].y = 0.5 * sin(0.6 * points[i].x) * cos(0.5 * points[i].z);
    }
    LobMesh *hills = lob_mesh_with_vertices(context, sheet, points, &error);
    LobShape shape = {0};
    ensure(hills && lob_shape_from_mesh(context, hills, NULL, &shape, &error), error.message);
    lob_mesh_release(sheet);
    lob_mesh_release(hills);
    return shape;
}

static void run_lob(const char *workload, size_t count, int threads) {
    LobPool *pool = lob_pool_create(threads, &error);
    ensure(pool != NULL, error.message);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorld *world = lob_world_create(&context, &(LobWorldDef){.gravity = {0, -GRAVITY, 0}}, &error);
    ensure(world != NULL, error.message);
    LobColliderDef floor = lob_default_collider();
    if (strcmp(workload, "box") == 0)
        floor.shape = (LobShape){LOB_SHAPE_BOX, .box = {{0, -0.5, 0}, {40, 1, 40}, lob_quat_identity()}};
    if (strcmp(workload, "terrain") == 0) floor.shape = terrain(&context);
    ensure(lob_collider_exists(lob_collider_create(world, &floor, &error)), error.message);
    LobParticlesDef def = lob_default_particles();
    def.material.drag = DRAG;
    def.material.bounce = BOUNCE;
    if (strcmp(workload, "friction") == 0) def.material.friction = 0.3;
    if (strcmp(workload, "quadratic") == 0) def.material.quadratic_drag = 0.05;
    LobParticles particles = lob_particles_create(world, &def, &error);
    LobRandom random = lob_random_seeded(1);
    for (size_t i = 0; i < count; i++)
        ensure(lob_particles_add(particles, next_particle(&random), &error), error.message);

    double start = clock_now();
    for (int step = 0; step < STEPS; step++) ensure(lob_world_step(world, DT, &error), error.message);
    LobParticlesData data = lob_particles_data(particles);
    report("step", (clock_now() - start) * 1000 / STEPS);
    report_heights(data.y, count);
    printf("hash %016llx\n", (unsigned long long)particles_hash(particles));
    lob_shape_release(floor.shape);
    lob_world_destroy(world);
    lob_pool_destroy(pool);
}

int main(int count, char **arguments) {
    size_t size = (size_t)ceil(1e6 * number_argument(count, arguments, 2));
    static const char *const workloads[] = {"plain", "friction", "box", "quadratic", "terrain"};
    size_t i = 0, known = sizeof workloads / sizeof *workloads;
    while (count > 1 && i < known && strcmp(arguments[1], workloads[i]) != 0) i++;
    ensure(count > 1 && i < known, "particles plain|friction|box|quadratic|terrain [SIZE_FACTOR [THREADS]]");
    run_lob(workloads[i], size, (int)number_argument(count, arguments, 3));
    return 0;
}
