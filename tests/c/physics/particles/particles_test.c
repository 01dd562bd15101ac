/// Particles, and that every thread count and kernel gives the same result.
#include "../rooms.h"
#include "physics/world/switches.h"

#include "physics/particles/set/contents.h"

/// Each particle is compared with a body until it has bounced enough to magnify rounding, or slowly enough to stay in
/// contact.
static void particles_move_as_bodies_that_are_not_solid(Trial *trial) {
    LobWorld *world = new_world(10);
    assert_true(lob_world_set(world, &(LobWorldDef){{0, -10, 0}, random_point(&trial->random, 3)}, NULL));
    add_room(world, trial, one_in(trial, 3) ? random_point(&trial->random, 1) : zero);
    LobBodyDef def = body_of(trial->body_kind == POINT ? POINT : SPHERE, 0.1, zero, zero);
    def.material = random_material(trial, true);
    def.material.bounce = between(trial, 0.5, 1);
    def.material.gravity_scale = between(trial, -0.5, 1.5);
    def.solid = false;
    LobParticles set = add_particles(world, def.radius, def.material);
    LobBody bodies[19];
    int bounces[COUNT(bodies)] = {0};
    for (size_t i = 0; i < COUNT(bodies); i++) {
        def.position = free_place(world, trial, 0.1);
        def.velocity = random_point(&trial->random, 6);
        bodies[i] = add_body(world, def);
        assert_true(lob_particles_add(set, (LobFlight){def.position, def.velocity}, NULL));
    }
    for (int tick = 0; tick < trial->rate; tick++) {
        step(world, 1 / trial->rate);
        size_t count;
        const LobHit *hits = lob_world_hits(world, &count);
        for (size_t i = 0; i < COUNT(bodies); i++) {
            for (size_t k = 0; k < count; k++)
                if (same_id(hits[k].body.id, bodies[i].id)) bounces[i] += hits[k].speed < 0.3 ? 9 : 1;
            if (bounces[i] <= 3) assert_vec3_near(particle_at(set, i).position, position_of(bodies[i]), 1e-6);
        }
    }
}

static void particles_die_oldest_first(Trial *trial) {
    LobWorld *world = new_world(0);
    LobParticlesDef def = lob_default_particles();
    def.life = 1.05;
    LobParticles set = lob_particles_create(world, &def, NULL);
    for (int i = 0; i < 40; i++) {
        for (int k = 0; k < 3; k++) assert_true(lob_particles_add(set, (LobFlight){{i, 0, k}, up}, NULL));
        run(world, 0.1, trial->rate);
        int alive = i < 10 ? i + 1 : 10;
        assert_int_equal(lob_particles_data(set).count, 3 * alive);
        assert_vec3_near(particle_at(set, 1).position, lob_vec3(i + 1 - alive, 0.1 * alive, 1), 1e-9);
    }
    LobParticles copy = lob_particles_create(new_world(0), &def, NULL);
    assert_true(particles_copy(copy, set, NULL));
    assert_true(particles_hash(copy) == particles_hash(set));
    run(copy.id.world, 0.5, trial->rate);
    assert_int_equal(lob_particles_data(copy).count, 15);
    lob_particles_clear(set);
    assert_true(lob_particles_data(set).count == 0 && lob_particles_resting(set));
}

static void a_resting_particle_can_be_thrown_again(Trial *trial) {
    LobWorld *world = new_world(10);
    add_floor(world);
    Subject subject = launch(world, trial, body_of(PARTICLE, 0.1, up, zero));
    run(world, 1, trial->rate);
    assert_true(is_resting(subject));
    assert_false(lob_particles_put(subject.set, 1, (LobFlight){up, zero}, NULL));
    assert_true(lob_particles_put(subject.set, 0, (LobFlight){up, {1, 10, 0}}, NULL));
    assert_false(is_resting(subject));
    run(world, 1, trial->rate);
    assert_vec3_near(flight_of(subject).position, lob_vec3(1, 6, 0), 1e-9);
}

/// Each of these is uniform from 0 to 1, so its mean is 1/2 and its mean square 1/3.
static void emission_fills_its_box_and_its_cone_evenly(void **state) {
    (void)state;
    LobParticles set = add_particles(new_world(0), 0, lob_default_particles().material);
    LobEmission emission = {20000, {1, 2, 3}, {2, 0, 4}, {0, 0, -5}, 1, 3, 7};
    LobRandom random = lob_random_seeded(1);
    assert_true(lob_particles_emit(set, &emission, &random, NULL));
    assert_int_equal(lob_particles_data(set).count, 20000);
    double means[5] = {0}, squares[5] = {0};
    for (size_t i = 0; i < 20000; i++) {
        LobFlight p = particle_at(set, i);
        double speed = lob_vec3_length(p.velocity);
        double shares[] = {p.position.x / 2, (p.position.z - 1) / 4, (speed - 3) / 4,
                           (1 + p.velocity.z / speed) / (1 - cos(1)),
                           atan2(p.velocity.y, p.velocity.x) / (2 * LOB_PI) + 0.5};
        assert_near(p.position.y, 2, 0);
        for (int k = 0; k < 5; k++) {
            assert_near(shares[k], 0.5, 0.5 + 1e-12);
            means[k] += shares[k] / 20000;
            squares[k] += shares[k] * shares[k] / 20000;
        }
    }
    for (int k = 0; k < 5; k++) {
        assert_near(means[k], 0.5, 0.01);
        assert_near(squares[k], 1.0 / 3, 0.01);
    }
}

/// A packed heap of bodies, and particles under each kind of force.
static void fill_busy_world(LobWorld *world, Trial trial) {
    add_floor(world);
    add_shape(world, sphere_shape(lob_vec3(12, 0, 0), 1));
    add_moving(world, box_as_mesh(box_shape(lob_vec3(-12, 0, 0), lob_vec3(1, 2, 1)).box), lob_vec3(1, 0, 0));
    for (int i = 0; i < 2400; i++) {
        int column = i % 20, row = i / 20 % 20, layer = i / 400;
        LobVec3 place = lob_vec3_scale(lob_vec3(column - 10, layer + 0.5, row - 10), 0.305);
        LobBodyDef def = body_of(i % 16 ? SPHERE : BOX, 0.15, place, random_point(&trial.random, 0.5));
        def.material = random_material(&trial, false);
        def.material.bounce *= 0.5;
        add_body(world, def);
    }
    for (int i = 0; i < 4; i++) {
        LobMaterial material = {1, i == 1 ? 0.3 : 0, i == 2 ? 0.1 : 0, i == 3 ? 0.8 : 0, 0.6, i % 2 * 0.3, 0.01};
        LobEmission emission = {i == 1 ? 70001 : 5003, {0, 2, 0}, {60, 3.8, 60}, up, LOB_PI, 0, 4};
        assert_true(lob_particles_emit(add_particles(world, 0.05, material), &emission, &trial.random, NULL));
    }
}

static uint64_t hash_of_a_run(const Trial *trial, int threads, bool portable) {
    LobPool *pool = lob_pool_create(threads, NULL);
    assert_non_null(pool);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorldDef def = lob_default_world();
    LobWorld *world = lob_world_create(&context, &def, NULL);
    if (portable) world_use_portable_path(world);
    fill_busy_world(world, *trial);
    uint64_t start = lob_world_hash(world), hash = run(world, 8 / trial->rate, trial->rate).count;
    assert_true(lob_world_hash(world) != start);
    hash = hash * 31 + lob_world_hash(world);
    for (LobParticles set = lob_world_first_particles(world); lob_particles_exists(set); set = lob_particles_next(set))
        hash = hash * 31 + particles_hash(set);
    lob_world_destroy(world);
    lob_pool_destroy(pool);
    return hash;
}

static void every_path_and_thread_count_agrees(Trial *trial) {
    uint64_t hash = hash_of_a_run(trial, 1, false);
    assert_int_equal(hash_of_a_run(trial, 2, false), hash);
    assert_int_equal(hash_of_a_run(trial, 5, false), hash);
    assert_int_equal(hash_of_a_run(trial, 1, true), hash);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        SEEDED(particles_move_as_bodies_that_are_not_solid, 18), AT_RATES(particles_die_oldest_first, 1 << PARTICLE),
        AT_RATES(a_resting_particle_can_be_thrown_again, 1 << PARTICLE),
        ONCE(emission_fills_its_box_and_its_cone_evenly), SEEDED(every_path_and_thread_count_agrees, 1)};
    return RUN_TESTS(tests, argc, argv);
}
