/// Helpers to build a world, and to repeat a test at every rate or over many seeds. LOB_SEEDS=a-b chooses the seeds. A
/// test program's argument is a pattern that chooses the tests.
#ifndef TESTS_PHYSICS_RIG_H
#define TESTS_PHYSICS_RIG_H

#include "../geometry/samples.h"

#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define assert_at_most(got, max) assert_at_most_at(got, max, __FILE__, __LINE__)

static inline void assert_at_most_at(double got, double max, const char *file, int line) {
    if (got <= max) return;
    print_error("wanted at most %.17g, got %.17g\n", max, got);
    _fail(file, line);
}

static const LobVec3 zero = {0, 0, 0}, up = {0, 1, 0};

// Repeating a test.

typedef enum BodyKind { POINT, SPHERE, BOX, PARTICLE } BodyKind;

typedef struct Trial {
    double rate; ///< Steps in a second; 0 means one single step.
    BodyKind body_kind;
    LobRandom random;
} Trial;

enum { BALLS = 1 << SPHERE, SOLIDS = BALLS | 1 << BOX, BODIES = SOLIDS | 1 << POINT, ALL = BODIES | 1 << PARTICLE };

typedef struct Repeat {
    void (*test)(Trial *trial);
    int body_kinds, seeds;
} Repeat;

static struct {
    LobWorld *worlds[8];
    size_t world_count;
    char trial[64];
} rig;

/// Destroys the worlds, and names the trial if it failed.
static inline int clear_rig(void **state) {
    (void)state;
    if (rig.trial[0]) print_error("# failed with %s\n", rig.trial);
    rig.trial[0] = 0;
    while (rig.world_count > 0) lob_world_destroy(rig.worlds[--rig.world_count]);
    return 0;
}

static inline void run_trial(const Repeat *repeat, Trial trial) {
    repeat->test(&trial);
    rig.trial[0] = 0;
    clear_rig(NULL);
}

static const double rates[] = {30, 60, 144, 0};

static inline void repeat_at_rates(void **state) {
    static const char *const names[] = {"a point", "a sphere", "a box", "a particle"};
    const Repeat *repeat = *state;
    for (BodyKind body_kind = POINT; body_kind <= PARTICLE; body_kind++)
        for (size_t i = 0; i < COUNT(rates) && repeat->body_kinds >> body_kind & 1; i++) {
            snprintf(rig.trial, sizeof rig.trial, rates[i] ? "%s at %g Hz" : "%s in one step", names[body_kind],
                     rates[i]);
            run_trial(repeat, (Trial){rates[i], body_kind, lob_random_seeded(1)});
        }
}

static inline void repeat_over_seeds(void **state) {
    const Repeat *repeat = *state;
    char *range = getenv("LOB_SEEDS");
    long first = range ? strtol(range, &range, 10) : 1;
    long last = !range ? repeat->seeds : *range == '-' ? strtol(range + 1, NULL, 10) : first;
    assert_in_range(first, 1, last);
    for (long seed = first; seed <= last; seed++) {
        snprintf(rig.trial, sizeof rig.trial, "LOB_SEEDS=%ld", seed);
        run_trial(repeat, (Trial){rates[seed % 3], (BodyKind)(seed / 3 % 3), lob_random_seeded(seed)});
    }
}

#define REPEATED(name, how, ...) ((struct CMUnitTest){name, how, NULL, clear_rig, &(Repeat){__VA_ARGS__}})
#define AT_RATES(test, body_kinds) REPEATED(#test, repeat_at_rates, test, body_kinds)
#define SEEDED(test, seeds) REPEATED(#test, repeat_over_seeds, test, 0, seeds)
#define ONCE(test) cmocka_unit_test_teardown(test, clear_rig)
#define RUN_TESTS(tests, argc, argv)                                                                                   \
    (cmocka_set_test_filter((argc) > 1 ? (argv)[1] : "*"), cmocka_run_group_tests(tests, NULL, NULL))

static inline double between(Trial *trial, double min, double max) {
    return lob_random_uniform(&trial->random, min, max);
}

static inline bool one_in(Trial *trial, int odds) {
    return lob_random_up_to(&trial->random, odds - 1) == 0;
}

// Building.

/// The world is destroyed when the trial ends.
static inline LobWorld *world_in(const LobContext *context, double gravity) {
    LobWorld *world = lob_world_create(context, &(LobWorldDef){.gravity = {0, -gravity, 0}}, NULL);
    assert_non_null(world);
    assert_true(rig.world_count < COUNT(rig.worlds));
    return rig.worlds[rig.world_count++] = world;
}

static inline LobWorld *new_world(double gravity) {
    return world_in(NULL, gravity);
}

static inline LobShape plane_shape(LobVec3 point, LobVec3 normal) {
    return (LobShape){LOB_SHAPE_PLANE, .plane = {point, normal}};
}

static inline LobShape sphere_shape(LobVec3 center, double radius) {
    return (LobShape){LOB_SHAPE_SPHERE, .sphere = {center, radius}};
}

static inline LobShape box_shape(LobVec3 center, LobVec3 size) {
    return (LobShape){LOB_SHAPE_BOX, .box = {center, size, lob_quat_identity()}};
}

static inline LobShape sheet_shape(double size, int segments) {
    return shape_of(lob_mesh_plane(NULL, lob_vec2(size, size), (int[]){segments, segments}, up, NULL), NULL);
}

static inline LobColliderDef collider_of(LobShape shape) {
    LobColliderDef def = lob_default_collider();
    def.shape = shape;
    return def;
}

/// Takes ownership of the shape.
static inline LobCollider add_collider(LobWorld *world, LobColliderDef def) {
    LobCollider collider = lob_collider_create(world, &def, NULL);
    lob_shape_release(def.shape);
    assert_true(lob_collider_exists(collider));
    return collider;
}

static inline LobCollider add_moving(LobWorld *world, LobShape shape, LobVec3 velocity) {
    LobColliderDef def = collider_of(shape);
    def.velocity = velocity;
    return add_collider(world, def);
}

static inline LobCollider add_shape(LobWorld *world, LobShape shape) {
    return add_moving(world, shape, zero);
}

static inline LobCollider add_floor(LobWorld *world) {
    return add_shape(world, plane_shape(zero, up));
}

/// `half` is a sphere's radius, or half a cube's edge.
static inline LobBodyDef body_of(BodyKind body_kind, double half, LobVec3 position, LobVec3 velocity) {
    LobBodyDef def = lob_default_body();
    def.position = position;
    def.velocity = velocity;
    if (body_kind == BOX) def.size = lob_vec3(2 * half, 2 * half, 2 * half);
    else if (body_kind != POINT) def.radius = half;
    return def;
}

/// How far the body reaches from its centre along a unit direction.
static inline double reach_along(const LobBodyDef *def, LobVec3 direction) {
    return def->radius + lob_vec3_dot(def->size, lob_vec3_abs(direction)) / 2;
}

/// A body that touches `point` of a face with that `normal`.
static inline LobBodyDef body_on(BodyKind body_kind, double half, LobVec3 point, LobVec3 normal, LobVec3 velocity) {
    LobBodyDef def = body_of(body_kind, half, point, velocity);
    def.position = lob_vec3_add_scaled(point, normal, reach_along(&def, normal));
    return def;
}

static inline LobBody add_body(LobWorld *world, LobBodyDef def) {
    LobBody body = lob_body_create(world, &def, NULL);
    assert_true(lob_body_exists(body));
    return body;
}

static inline LobParticles add_particles(LobWorld *world, double radius, LobMaterial material) {
    LobParticles set = lob_particles_create(world, &(LobParticlesDef){radius, material, INFINITY}, NULL);
    assert_true(lob_particles_exists(set));
    return set;
}

// Running and reading.

#define EACH_BODY(body, world)                                                                                         \
    for (LobBody body = lob_world_first_body(world); lob_body_exists(body); (body) = lob_body_next(body))

static inline LobVec3 position_of(LobBody body) {
    return lob_body_get(body).position;
}

static inline LobVec3 velocity_of(LobBody body) {
    return lob_body_get(body).velocity;
}

static inline LobFlight particle_at(LobParticles set, size_t i) {
    LobParticlesData data = lob_particles_data(set);
    assert_true(i < data.count);
    return (LobFlight){{data.x[i], data.y[i], data.z[i]}, {data.vx[i], data.vy[i], data.vz[i]}};
}

static inline bool same_id(LobId a, LobId b) {
    return a.world == b.world && a.index == b.index && a.generation == b.generation;
}

static inline bool stands_on(LobBody body, LobId id, bool is_body) {
    LobOther ground;
    return lob_body_ground(body, &ground) && same_id(is_body ? ground.body.id : ground.collider.id, id);
}

static inline void step(LobWorld *world, double dt) {
    LobError error = {""};
    if (!lob_world_step(world, dt, &error)) fail_msg("%s", error.message);
}

/// Counts every hit, and keeps the first few.
typedef struct Hits {
    size_t count;
    LobHit first[16];
} Hits;

/// Runs for `seconds`, shortening the last step to fit. Asserts that hits come in time order, each within its step.
static inline Hits run(LobWorld *world, double seconds, double rate) {
    Hits all = {0};
    int steps = rate ? (int)ceil(seconds * rate - 1e-9) : 1;
    for (int i = 1; i <= steps; i++) {
        double time = lob_world_time(world);
        step(world, i < steps ? 1 / rate : seconds - (steps > 1 ? (steps - 1) / rate : 0));
        size_t count;
        const LobHit *hits = lob_world_hits(world, &count);
        for (size_t k = 0; k < count; k++, all.count++) {
            assert_true(hits[k].time >= time && hits[k].time <= lob_world_time(world) + 1e-12);
            time = hits[k].time;
            if (all.count < COUNT(all.first)) all.first[all.count] = hits[k];
        }
    }
    return all;
}

/// The thing under test: a body or a single particle, as the trial asks.
typedef struct Subject {
    LobBody body;
    LobParticles set;
} Subject;

static inline Subject launch(LobWorld *world, const Trial *trial, LobBodyDef def) {
    if (trial->body_kind != PARTICLE) return (Subject){.body = add_body(world, def)};
    LobParticles set = add_particles(world, def.radius, def.material);
    assert_true(lob_particles_add(set, (LobFlight){def.position, def.velocity}, NULL));
    return (Subject){.set = set};
}

static inline LobFlight flight_of(Subject subject) {
    if (subject.set.id.world) return particle_at(subject.set, 0);
    return (LobFlight){position_of(subject.body), velocity_of(subject.body)};
}

static inline bool is_resting(Subject subject) {
    return subject.set.id.world ? lob_particles_resting(subject.set) : lob_body_resting(subject.body);
}

#endif
