/// Particles that report hits, end, and meet bodies.
#include "../levels.h"

#include "physics/particles/set/contents.h"
#include "physics/world/switches.h"

enum { PLAYER = 5 };
static const LobFilter meets_player = {1, true, 1 | 1 << PLAYER};

static LobParticles add_bullets(LobWorld *world, double radius, bool vanish) {
    LobParticles set = add_particles(world, radius, lob_default_particles().material);
    SET_PARTICLES(set, hits, true);
    SET_PARTICLES(set, vanish, vanish);
    return set;
}

static void shoot(LobParticles set, LobVec3 position, LobVec3 velocity) {
    assert_true(lob_particles_add(set, (LobFlight){position, velocity}, NULL));
}

static bool has_ended(LobParticles set, size_t index) {
    LobParticlesData data = lob_particles_data(set);
    assert_true(index < data.count);
    return data.flags[index] & LOB_PARTICLE_ENDED;
}

static void assert_counts(LobParticles set, size_t count, size_t ended) {
    assert_int_equal(lob_particles_data(set).count, count);
    assert_int_equal(lob_particles_data(set).ended_count, ended);
}

enum { FLOOR_COUNT = 4 };

/// Its top is at y = 1, from x = 0 to 12.
static LobCollider add_any_floor(LobWorld *world, size_t choice) {
    LobShape slab = box_shape(lob_vec3(6, 0.5, 0), lob_vec3(12, 1, 4));
    if (choice < 3)
        return add_shape(world, choice == 0 ? plane_shape(up, up) : choice == 1 ? slab : box_as_mesh(slab.box));
    add_level(world, "############|");
    return collider_for(world, '#');
}

/// Particle i starts over x = i + 0.5, and lands at 0.52 - 0.02 i seconds. Eleven fill more than two batches.
static void drop_eleven(LobParticles set) {
    for (int i = 0; i < 11; i++) shoot(set, lob_vec3(i + 0.5, 1.1 + 5 * pow(0.52 - 0.02 * i, 2), 0), zero);
}

static void a_hit_tells_which_particle_and_when(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    LobCollider floor = add_any_floor(world, variant->choice);
    LobParticles silent = add_particles(world, 0.1, lob_default_particles().material),
                 set = add_bullets(world, 0.1, false);
    SET_PARTICLES(set, material.bounce, 0.5);
    drop_eleven(silent);
    drop_eleven(set);
    Hits hits = run(world, 0.6, variant->rate);
    assert_int_equal(hits.count, 11);
    for (size_t i = 0; i < 11; i++) {
        LobHit hit = hits.first[10 - i];
        assert_true(same_id(hit.particles.id, set.id) && same_id(hit.other.collider.id, floor.id));
        assert_null(hit.body.id.world);
        assert_int_equal(hit.particle, i);
        assert_near(hit.time, 0.52 - 0.02 * i, 1e-9);
        assert_near(hit.speed, 10 * hit.time, 1e-8);
        assert_vec3_near(hit.point, lob_vec3(i + 0.5, 1, 0), 1e-8);
        assert_vec3_near(hit.position, lob_vec3(i + 0.5, 1.1, 0), 1e-8);
        assert_vec3_near(hit.normal, up, 1e-9);
    }
    assert_counts(set, 11, 0);
}

static void hits_of_particles_and_bodies_come_in_one_order(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_floor(world);
    LobParticles sets[] = {add_bullets(world, 0, true), add_bullets(world, 0, true)};
    for (int i = 9; i > 0; i--)
        if (i % 3 == 2) add_body(world, body_of(POINT, 0, lob_vec3(i, 0.001 * i, 0), down));
        else shoot(sets[i % 3], lob_vec3(i, 0.001 * i, 0), down);
    Hits hits = run(world, 0.1, variant->rate);
    assert_int_equal(hits.count, 9);
    for (int i = 0; i < 9; i++) assert_near(hits.first[i].point.x, i + 1, 1e-9);
}

static void a_vanished_particle_keeps_its_index_until_the_next_step(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_any_floor(world, variant->choice);
    LobParticles set = add_bullets(world, 0.1, true);
    SET_PARTICLES(set, material.bounce, 0.1);
    drop_eleven(set);
    assert_int_equal(run(world, 0.45, 0).count, 7);
    assert_counts(set, 11, 7);
    for (size_t i = 0; i < 11; i++) {
        assert_int_equal(has_ended(set, i), i >= 4);
        assert_near(particle_at(set, i).position.x, i + 0.5, 1e-9);
    }
    assert_int_equal(run(world, 0.005, 0).count, 0);
    assert_counts(set, 4, 0);
    assert_int_equal(run(world, 1, variant->rate).count, 4);
}

static void a_particle_vanishes_without_reporting(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_any_floor(world, variant->choice);
    LobParticles set = add_bullets(world, 0.1, true);
    SET_PARTICLES(set, hits, false);
    drop_eleven(set);
    assert_int_equal(run(world, 0.45, variant->rate).count, 0);
    LobParticlesData data = lob_particles_data(set);
    assert_int_equal(data.count - data.ended_count, 4);
}

static void a_deleted_particle_goes_at_the_next_step(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_any_floor(world, 0);
    LobParticles set = add_bullets(world, 0.1, false);
    drop_eleven(set);
    for (size_t i = 0; i < 11; i += 2)
        assert_true(lob_particles_delete(set, i, NULL) && lob_particles_delete(set, i, NULL));
    assert_false(lob_particles_delete(set, 11, NULL) || lob_particles_delete((LobParticles){0}, 0, NULL));
    assert_counts(set, 11, 6);
    Hits hits = run(world, 1, variant->rate);
    assert_int_equal(hits.count, 5);
    assert_counts(set, 5, 0);
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(hits.first[4 - i].particle, i);
        assert_near(particle_at(set, i).position.x, 2 * i + 1.5, 1e-9);
    }
    assert_true(lob_particles_delete(set, 0, NULL));
    lob_particles_clear(set);
    assert_counts(set, 0, 0);
}

static void deleting_leaves_the_others_their_ages(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    LobParticles set = add_particles(world, 0, lob_default_particles().material);
    SET_PARTICLES(set, life, 1.05);
    for (int i = 0; i < 10; i++) {
        shoot(set, lob_vec3(i, 0, 0), zero);
        shoot(set, lob_vec3(i, 1, 0), zero);
        if (i % 3 == 0) assert_true(lob_particles_delete(set, lob_particles_data(set).count - 1, NULL));
        run(world, 0.1, variant->rate);
    }
    run(world, 0.4, variant->rate);
    assert_counts(set, 10, 0);
    assert_vec3_near(particle_at(set, 0).position, lob_vec3(4, 0, 0), 0);
}

/// Particle i is born at 0.1 i seconds, and lives for one. The odd ones would land just after that, and the even ones
/// land just before. Case 1 takes the long step in parts.
static void indices_outlast_the_lives_that_end_in_a_long_step(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_floor(world);
    LobParticles set = add_bullets(world, 0, false);
    SET_PARTICLES(set, life, 1);
    for (int i = 0; i < 8; i++) {
        shoot(set, lob_vec3(i, i % 2 ? 1.003 : 0.997, 0), down);
        run(world, 0.1, variant->rate);
    }
    assert_true(variant->choice ? lob_world_begin_step(world, 3, NULL) : lob_world_step(world, 3, NULL));
    for (int i = 0; i < 12 && variant->choice; i++) assert_true(lob_world_extend_step(world, 0.25, NULL));
    size_t count;
    const LobHit *hits = lob_world_hits(world, &count);
    assert_int_equal(count, 4);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(hits[i].particle, 2 * i);
        assert_near(hits[i].time, 0.997 + 0.2 * i, 1e-9);
        assert_near(particle_at(set, hits[i].particle).position.x, 2.0 * i, 1e-9);
    }
    assert_counts(set, 8, 8);
    step(world, 0.01);
    assert_counts(set, 0, 0);
}

static LobBody add_player(LobWorld *world, LobBodyDef def) {
    def.filter.layer = PLAYER;
    return add_body(world, def);
}

/// They close at 10 m/s over 1.05 m. Both fall, which changes neither the time nor the relative speed.
static void a_particle_bounces_off_a_moving_body_without_pushing_it(const Variant *variant) {
    LobWorld *world = world_for(variant, variant->choice ? 10 : 0);
    double fall = variant->choice ? 2 : 0, tolerance = variant->choice ? 2e-3 : 1e-8;
    LobBody player = add_player(world, form_at(variant, zero, lob_vec3(3, -4, 0)));
    LobParticles set = add_bullets(world, 0.1, false);
    SET_PARTICLES(set, filter, meets_player);
    SET_PARTICLES(set, material.bounce, 1);
    shoot(set, lob_vec3(0, -1.15, 0), lob_vec3(3, 6, 0));
    Hits hits = run(world, 0.2, variant->rate);
    assert_int_equal(hits.count, 1);
    assert_true(same_id(hits.first[0].other.body.id, player.id) && !hits.first[0].other.collider.id.world);
    assert_near(hits.first[0].time, 0.105, tolerance);
    assert_vec3_near(particle_at(set, 0).velocity, lob_vec3(3, -14 - fall, 0), 100 * tolerance);
    assert_vec3_near(velocity_of(player), lob_vec3(3, -4 - fall, 0), 1e-12);
    assert_vec3_near(spin_of(player), zero, 0);
}

/// In case 1, a floor stops the body 5 ms later.
static void a_fast_body_sweeps_up_a_still_particle(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    LobParticles set = add_bullets(world, 0, true);
    SET_PARTICLES(set, filter, meets_player);
    shoot(set, lob_vec3(0, -21, 0), zero);
    run(world, 0.5, variant->rate);
    if (variant->choice) add_shape(world, plane_shape(lob_vec3(0, -22, 0), up));
    add_player(world, form_at(variant, zero, lob_vec3(0, -200, 0)));
    Hits hits = run(world, 0.2, variant->rate);
    size_t i = 0;
    while (i < hits.count && i < COUNT(hits.first) - 1 && !hits.first[i].particles.id.world) i++;
    assert_true(same_id(hits.first[i].particles.id, set.id));
    assert_near(hits.first[i].time, 0.605, variant->choice ? 1.0 / 60 : 1e-8);
}

static void a_particle_meets_only_solid_bodies_that_it_names_and_that_accept_it(const Variant *variant) {
    enum { NAMED, NO_LIST, NOT_NAMED, REFUSED, NOT_SOLID };
    LobWorld *world = world_for(variant, 10);
    add_floor(world);
    LobBodyDef def = body_on(BOX, 0.5, zero, up, zero);
    def.solid = variant->choice != NOT_SOLID;
    def.filter = (LobFilter){.has_meets = variant->choice == REFUSED, 1};
    LobBody player = add_player(world, def);
    run(world, 0.5, variant->rate);
    LobParticles set = add_bullets(world, 0, true);
    if (variant->choice != NO_LIST) SET_PARTICLES(set, filter, meets_player);
    if (variant->choice == NOT_NAMED) SET_PARTICLES(set, filter.meets, 1);
    shoot(set, lob_vec3(0, 2, 0), lob_vec3(0, -50, 0));
    Hits hits = run(world, 0.1, variant->rate);
    assert_int_equal(hits.count, 1);
    assert_near(hits.first[0].point.y, variant->choice == NAMED, 1e-8);
    assert_true(lob_body_resting(player));
}

/// Each bullet must hit what a ray along its path hits, which holds whether or not it takes the quick path.
static void bullets_end_where_their_rays_do(Trial *trial) {
    LobWorld *world = world_of(zero, trial->body_kind == SPHERE);
    add_tiles(world, random_tiles(trial, zero, 1, 12));
    double radius = trial->body_kind == POINT ? 0 : 0.15, times[200];
    LobParticles set = add_bullets(world, radius, false);
    for (size_t i = 0; i < COUNT(times);) {
        LobVec3 from = {between(trial, 1, 47), between(trial, 1, 31), 0};
        LobVec2 heading = lob_vec2_polar(1, between(trial, 0, 2 * LOB_PI));
        if (count_overlaps(world, (LobOverlap){sphere_shape(from, 0.2)}) > 0) continue;
        LobCast cast = {{from, {heading.x, heading.y, 0}, INFINITY}, radius};
        double speed = between(trial, 60, 200);
        times[i++] = cast_ray(world, cast).distance / speed;
        shoot(set, from, lob_vec3_scale(cast.ray.direction, speed));
    }
    bool seen[COUNT(times)] = {0};
    for (int tick = 0; tick < trial->rate; tick++) {
        step(world, 1 / trial->rate);
        size_t count;
        for (const LobHit *hit = lob_world_hits(world, &count); count > 0; hit++, count--) {
            if (!seen[hit->particle]) assert_near(hit->time, times[hit->particle], 1e-8);
            seen[hit->particle] = true;
            assert_true(lob_particles_put(set, hit->particle, (LobFlight){{-9, -9, 0}}, NULL));
        }
    }
    for (size_t i = 0; i < COUNT(times); i++) assert_true(seen[i]);
}

/// When a point comes within 0.4 of the origin, or infinity.
static double time_to_reach(LobVec3 from, LobVec3 velocity) {
    double speed2 = lob_vec3_length2(velocity), nearest = -lob_vec3_dot(from, velocity) / speed2;
    double slack = 0.4 * 0.4 - lob_vec3_length2(lob_vec3_add_scaled(from, velocity, nearest));
    return nearest > 0 && slack > 0 ? nearest - sqrt(slack / speed2) : INFINITY;
}

static void bullets_find_their_marks_in_a_crowd(Trial *trial) {
    enum { TARGETS = 40, SHOTS = 300 };
    LobWorld *world = world_of(zero, trial->body_kind == SPHERE);
    LobVec3 targets[TARGETS], drift = {between(trial, -9, 9), between(trial, -9, 9), 0};
    for (int i = 0; i < TARGETS; i++) {
        targets[i] = lob_vec3(i, between(trial, 0, 20), 0);
        add_player(world, body_of(SPHERE, 0.3, targets[i], drift));
    }
    LobParticles set = add_bullets(world, 0.1, false);
    SET_PARTICLES(set, filter, meets_player);
    double times[SHOTS];
    for (int i = 0; i < SHOTS; i++) {
        LobVec3 from = {between(trial, -5, 45), -3, 0}, velocity = {between(trial, -20, 20), between(trial, 30, 60), 0};
        times[i] = INFINITY;
        for (int j = 0; j < TARGETS; j++)
            times[i] = fmin(times[i], time_to_reach(lob_vec3_sub(from, targets[j]), velocity));
        shoot(set, from, lob_vec3_add(velocity, drift));
    }
    for (int tick = 0; tick < trial->rate; tick++) {
        step(world, 1 / trial->rate);
        size_t count;
        for (const LobHit *hit = lob_world_hits(world, &count); count > 0; hit++, count--) {
            if (times[hit->particle] < 0) continue;
            assert_near(hit->time, times[hit->particle], 1e-7);
            times[hit->particle] = -1;
        }
    }
    for (int i = 0; i < SHOTS; i++) assert_true(times[i] < 0 || times[i] == INFINITY);
}

static uint64_t mixed(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash * 31 + bits;
}

/// One set vanishes, and the other bounces.
static uint64_t hash_of_a_battle(Trial trial, int threads, bool portable) {
    LobPool *pool = lob_pool_create(threads, NULL);
    assert_non_null(pool);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorld *world = lob_world_create(&context, &(LobWorldDef){{0, -10, 0}, .flat = true}, NULL);
    if (portable) world_use_portable_path(world);
    add_tiles(world, random_tiles(&trial, zero, 1, 100));
    add_player(world, body_of(BOX, 1, lob_vec3(24, 16, 0), lob_vec3(5, 0, 0)));
    LobParticles sets[] = {add_bullets(world, 0.05, true), add_bullets(world, 0, false)};
    for (int i = 0; i < 2; i++) {
        SET_PARTICLES(sets[i], filter, meets_player);
        SET_PARTICLES(sets[i], material.bounce, 0.6);
        LobEmission emission = {i == 0 ? 40001 : 3001, {24, 16, 0}, {45, 29, 0}, up, LOB_PI, 0, 20};
        assert_true(lob_particles_emit(sets[i], &emission, &trial.random, NULL));
    }
    uint64_t hash = 0;
    for (int tick = 0; tick < 3; tick++) {
        step(world, 1 / trial.rate);
        size_t count;
        const LobHit *hits = lob_world_hits(world, &count);
        assert_true(count > 50);
        for (size_t i = 0; i < count; i++) hash = mixed(hash * 31 + hits[i].particle, hits[i].time);
    }
    for (int i = 0; i < 2; i++) hash = hash * 31 + particles_hash(sets[i]);
    lob_world_destroy(world);
    lob_pool_destroy(pool);
    return hash;
}

static void every_path_and_thread_count_agrees(Trial *trial) {
    uint64_t hash = hash_of_a_battle(*trial, 1, false);
    assert_int_equal(hash_of_a_battle(*trial, 4, false), hash);
    assert_int_equal(hash_of_a_battle(*trial, 1, true), hash);
}

int main(int argc, char **argv) {
    const int particle = 1 << AS_PARTICLE;
    const struct CMUnitTest tests[] = {
        VARIED_OVER(a_hit_tells_which_particle_and_when, particle, FLOOR_COUNT),
        VARIED(hits_of_particles_and_bodies_come_in_one_order, particle),
        VARIED_OVER(a_vanished_particle_keeps_its_index_until_the_next_step, particle, FLOOR_COUNT),
        VARIED_OVER(a_particle_vanishes_without_reporting, particle, FLOOR_COUNT),
        VARIED(a_deleted_particle_goes_at_the_next_step, particle),
        VARIED(deleting_leaves_the_others_their_ages, particle),
        VARIED_OVER(indices_outlast_the_lives_that_end_in_a_long_step, particle, 2),
        VARIED_OVER(a_particle_bounces_off_a_moving_body_without_pushing_it, ANY_SOLID, 2),
        VARIED_OVER(a_fast_body_sweeps_up_a_still_particle, ANY_SOLID, 2),
        VARIED_OVER(a_particle_meets_only_solid_bodies_that_it_names_and_that_accept_it, particle, 5),
        SEEDED(bullets_end_where_their_rays_do, 9),
        SEEDED(bullets_find_their_marks_in_a_crowd, 9),
        SEEDED(every_path_and_thread_count_agrees, 1)};
    return RUN_TESTS(tests, argc, argv);
}
