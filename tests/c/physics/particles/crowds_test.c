/// Sets that are large enough to get a fine grid, against the solver that they share with bodies.
#include "../levels.h"
#include "../rooms.h"

#include "physics/particles/set/contents.h"
#include "physics/world/switches.h"

enum { CROWD = 2001, TICKS = 40 };

/// The finer ones have too many triangles for the grid to take apart.
static LobShape hills(Trial *trial) {
    int cells = one_in(trial, 2) ? 8 : 30;
    LobMesh *sheet = lob_mesh_plane(NULL, lob_vec2(12, 12), (int[]){cells, cells}, up, NULL);
    LobVec3 points[31 * 31];
    for (size_t i = 0; i < lob_mesh_data(sheet)->vertex_count; i++) {
        points[i] = lob_mesh_data(sheet)->vertices[i];
        points[i].y = -0.4 * fmax(sin(points[i].x) * cos(points[i].z), 0); // level in places
    }
    LobMesh *shaped = lob_mesh_with_vertices(NULL, sheet, points, NULL);
    lob_mesh_release(sheet);
    return shape_of(shaped, NULL);
}

/// The ground is at y = 0 or below. A deck overhangs it, and other things stand about.
static void add_ground(LobWorld *world, Trial *trial) {
    LobShape slab = box_shape(lob_vec3(0, -0.5, 0), lob_vec3(9, 1, 9));
    uint64_t choice = lob_random_up_to(&trial->random, 4);
    if (choice == 0) add_floor(world);
    else add_shape(world, choice == 1 ? slab : choice == 2 ? box_as_mesh(slab.box) : choice == 3 ? hills(trial) : slab);
    if (choice == 0 && one_in(trial, 2)) return;
    LobColliderDef deck = lob_default_collider();
    deck.shape = box_shape(lob_vec3(2, 0.7, 0), lob_vec3(4, 0.1, 6));
    if (one_in(trial, 2)) deck.shape.box.rotation = lob_quat_axis_angle(lob_vec3(0.6, 0, 0.8), 0.3);
    deck.friction_scale = one_in(trial, 3) ? 0.5 : 1;
    deck.velocity = one_in(trial, 4) ? random_point(&trial->random, 0.3) : zero;
    add_collider(world, deck);
    if (choice == 4) add_level(world, "## #|#L/ |");
    add_shape(world, sphere_shape(lob_vec3(-2, 0.6, 1), 0.4));
    if (one_in(trial, 2)) add_shape(world, plane_shape(lob_vec3(-4.2, 0, 0), lob_vec3_normalized(lob_vec3(1, 1, 0))));
}

static LobParticles add_crowd(LobWorld *world, Trial *trial) {
    LobVec3 gravity = one_in(trial, 8) ? zero : lob_vec3(0, -10, 0);
    LobVec3 wind = one_in(trial, 2) ? zero : lob_vec3(between(trial, -4, 4), one_in(trial, 3), 1);
    assert_true(lob_world_set(world, &(LobWorldDef){gravity, wind}, NULL));
    add_ground(world, trial);
    LobMaterial material = random_material(trial, false);
    material.bounce *= 0.7;
    material.drag = one_in(trial, 8) ? 9 : one_in(trial, 2) * between(trial, 0, 1);
    material.quadratic_drag = one_in(trial, 3) * between(trial, 0, 0.5);
    material.brake = one_in(trial, 3) * between(trial, 0, 3);
    LobParticles set = add_particles(world, one_in(trial, 2) * 0.05, material);
    LobEmission emission = {CROWD, {0, 0.35, 0}, {8, 0.5, 8}, up, LOB_PI, 0, 3};
    assert_true(lob_particles_emit(set, &emission, &trial->random, NULL));
    return set;
}

/// Each tick starts from one state, so that bounces cannot magnify rounding. The few particles in a corner are
/// substepped, and there the order of the contacts tells a little. So are those that barely creep.
static void the_fast_path_agrees_with_the_solver(Trial *trial) {
    Trial twin = *trial;
    LobWorld *fast = new_world(10), *slow = new_world(10);
    world_solve_each_particle(slow);
    LobParticles set = add_crowd(fast, trial), solved = add_crowd(slow, &twin);
    int inexact = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        assert_true(particles_copy(solved, set, NULL) && particles_copy(set, solved, NULL)); // a copy is awake
        step(fast, 1.0 / 60);
        step(slow, 1.0 / 60);
        for (size_t i = 0; i < CROWD; i++) {
            LobFlight found = particle_at(set, i), wanted = particle_at(solved, i);
            assert_vec3_near(found.position, wanted.position, 2e-3);
            assert_vec3_near(found.velocity, wanted.velocity, 0.2);
            if (lob_vec3_length(found.velocity) < 0.05) continue;
            inexact += lob_vec3_distance(found.position, wanted.position) > 2e-8 ||
                       lob_vec3_distance(found.velocity, wanted.velocity) > 1e-5;
        }
    }
    assert_in_range(inexact, 0, CROWD * TICKS / 200);
}

static uint64_t hash_of_a_crowd(Trial trial, bool portable) {
    LobWorld *world = new_world(10);
    if (portable) world_use_portable_path(world);
    LobParticles set = add_crowd(world, &trial);
    run(world, TICKS / 60.0, 60);
    return particles_hash(set);
}

static void the_width_of_a_vector_changes_no_bit(Trial *trial) {
    assert_int_equal(hash_of_a_crowd(*trial, true), hash_of_a_crowd(*trial, false));
}

/// With drag k, the speed u through the air falls as e^(-kt), and the path through it has length u (1 - e^(-kt)) / k.
static LobFlight blown(LobFlight from, LobVec3 wind, double drag, double t) {
    LobVec3 air = lob_vec3_sub(from.velocity, wind);
    return (LobFlight){lob_vec3_add_scaled(lob_vec3_add_scaled(from.position, wind, t), air, -expm1(-drag * t) / drag),
                       lob_vec3_add_scaled(wind, air, exp(-drag * t))};
}

static void unread_particles_keep_up_with_changes(Trial *trial) {
    LobWorld *world = new_world(0);
    LobMaterial material = lob_default_particles().material;
    material.drag = 0.7;
    LobParticles set = add_particles(world, 0, material);
    LobFlight wanted[3] = {{{1, 2, 3}, random_point(&trial->random, 6)}, {{0, 1, 0}, {-2, 0, 1}}};
    assert_true(lob_particles_add(set, wanted[0], NULL));
    LobVec3 wind = zero;
    for (int stage = 0; stage < 5; stage++) {
        if (stage == 1) assert_true(lob_world_set(world, &(LobWorldDef){zero, wind = lob_vec3(3, 0, -1)}, NULL));
        if (stage == 2) assert_true(lob_particles_add(set, wanted[1], NULL));
        if (stage == 3) assert_true(lob_particles_put(set, 0, wanted[0] = wanted[2], NULL));
        run(world, 0.5, 60);
        StoredParticles stored = particles_as_stored(set);
        for (size_t i = 0; i < stored.data.count; i++) {
            wanted[i] = blown(wanted[i], wind, 0.7, 0.5);
            assert_vec3_near(stored_particle(&stored, i).position, wanted[i].position, 1e-12);
            assert_vec3_near(stored_particle(&stored, i).velocity, wanted[i].velocity, 1e-12);
        }
    }
    assert_vec3_near(particle_at(set, 1).position, wanted[1].position, 1e-12);
}

/// Some find room in the set's arrays, and some make them grow.
static void a_new_particle_takes_no_drift(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobParticles set = add_particles(world, 0, lob_default_particles().material);
    for (int i = 0; i < 10; i++) {
        assert_true(lob_particles_add(set, (LobFlight){zero, {1, 0, 0}}, NULL));
        step(world, 0.25);
    }
    for (int i = 0; i < 10; i++) assert_vec3_near(particle_at(set, i).position, lob_vec3((10 - i) * 0.25, 0, 0), 1e-12);
}

/// The solver takes a point that is within its tolerance of a triangle to be above it, and far out that is wide.
static void points_that_slide_on_a_far_ceiling_stay_under_it(Trial *trial) {
    LobWorld *world = new_world(-10);
    LobColliderDef ceiling = collider_of(sheet_shape(20, 20));
    ceiling.position = lob_vec3(0, between(trial, 3e4, 1e7), 0);
    ceiling.rotation = lob_quat_axis_angle(lob_vec3(0, 0, 1), 0.05);
    add_collider(world, ceiling);
    LobMaterial material = lob_default_particles().material;
    material.bounce = 0;
    LobParticles set = add_particles(world, 0, material);
    LobEmission emission = {100, {0, ceiling.position.y - 0.1, 0}, {1, 0, 1}, up, LOB_PI / 2, 2, 3};
    assert_true(lob_particles_emit(set, &emission, &trial->random, NULL));
    run(world, 0.5, 60);
    for (size_t i = 0; i < emission.count; i++)
        assert_at_most(particle_at(set, i).position.y, ceiling.position.y + 0.5);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        SEEDED(the_fast_path_agrees_with_the_solver, 4), SEEDED(the_width_of_a_vector_changes_no_bit, 2),
        SEEDED(unread_particles_keep_up_with_changes, 1), ONCE(a_new_particle_takes_no_drift),
        SEEDED(points_that_slide_on_a_far_ceiling_stay_under_it, 3)};
    return RUN_TESTS(tests, argc, argv);
}
