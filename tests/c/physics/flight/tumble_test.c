/// A turning body in free flight: inertia, the tumble, torque, the Magnus force and impulses.
#include "../turning.h"

/// A box of this size and 12 kg has these moments.
static const LobVec3 brick = {1, 2, 3}, brick_moments = {13, 10, 5};

static LobBodyDef brick_def(LobVec3 spin) {
    LobBodyDef def = turning_box(zero, brick);
    def.mass = 12;
    def.spin = spin;
    return def;
}

static void assert_tumbles_freely(LobBody body, double seconds, double rate) {
    Motion before = motion_of(body);
    run(body.id.world, seconds, rate);
    Motion after = motion_of(body);
    double error = lob_vec3_distance(after.angular_momentum, before.angular_momentum);
    assert_at_most(error / lob_vec3_length(before.angular_momentum), 1e-9);
    assert_near(after.energy / before.energy, 1, 1e-6);
    assert_vec3_near(after.center, before.center, 1e-9);
}

static void a_box_keeps_its_angular_momentum_and_energy(Trial *trial) {
    static const LobVec3 spins[] = {{0.01, 5, 0.01}, {1, 2, 3}, {-20, 30, 10}};
    for (size_t i = 0; i < COUNT(spins); i++)
        assert_tumbles_freely(add_body(new_world(0), brick_def(spins[i])), 10, trial->rate);
}

static void so_does_every_shape(Trial *trial) {
    for (Build build = 0; build < BUILD_COUNT; build++) {
        LobBodyDef def = turning_body(zero);
        def.rotation = random_turn(&trial->random);
        def.spin = random_point(&trial->random, 10);
        assert_tumbles_freely(add_built(new_world(0), trial, def, build, 1), 3, trial->rate);
    }
}

/// Euler's equations for the brick, in its own frame.
static LobVec3 spin_rate(LobVec3 spin) {
    LobVec3 torque = lob_vec3_cross(lob_vec3_mul(brick_moments, spin), spin);
    return lob_vec3(torque.x / brick_moments.x, torque.y / brick_moments.y, torque.z / brick_moments.z);
}

static void a_spin_about_the_middle_axis_flips(Trial *trial) {
    LobVec3 spin = {0.1, 5, 0.1};
    LobBody body = add_body(new_world(0), brick_def(spin));
    const double h = 1e-4;
    for (int i = 0; i < 40000; i++) {
        LobVec3 k1 = spin_rate(spin), k2 = spin_rate(lob_vec3_add_scaled(spin, k1, h / 2));
        LobVec3 k3 = spin_rate(lob_vec3_add_scaled(spin, k2, h / 2)), k4 = spin_rate(lob_vec3_add_scaled(spin, k3, h));
        spin = lob_vec3_add_scaled(spin, lob_vec3_add_scaled(lob_vec3_add(k1, k4), lob_vec3_add(k2, k3), 2), h / 6);
    }
    run(body.id.world, 4, trial->rate);
    assert_at_most(spin.y, -4);
    assert_vec3_near(lob_quat_rotate(lob_quat_conjugate(rotation_of(body)), spin_of(body)), spin, 1e-7);
}

static void a_symmetric_top_precesses(Trial *trial) {
    LobBodyDef def = turning_ball(zero, 1);
    def.inertia = lob_vec3(2, 3, 2);
    def.spin = lob_vec3(1, 4, 0);
    LobBody body = add_body(new_world(0), def);
    assert_vec3_near(lob_body_inertia(body), def.inertia, 1e-12);
    run(body.id.world, 3, trial->rate);
    LobVec3 momentum = lob_vec3_mul(def.inertia, def.spin);
    LobQuat precession = lob_quat_axis_angle(momentum, 3 * lob_vec3_length(momentum) / 2);
    assert_turn_near(rotation_of(body), lob_quat_mul(precession, lob_quat_axis_angle(up, 3 * 4 * (1 - 1.5))), 1e-9);
}

static void inertia_is_that_of_a_uniform_solid(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobBodyDef def = turning_body(zero);
    assert_vec3_near(lob_body_inertia(add_body(world, brick_def(zero))), brick_moments, 1e-12);
    assert_vec3_near(lob_body_inertia(add_body(world, turning_ball(zero, 2))), lob_vec3(1.6, 1.6, 1.6), 1e-12);
    LobShape hull = octahedron_shape(brick);
    assert_vec3_near(lob_body_inertia(add_shaped(world, def, &hull, 1)), lob_vec3(1.3, 1, 0.5), 1e-12);
    // The tube has 0.6 of the mass.
    LobShape capsule = capsule_shape(lob_vec3_negate(up), up, 1);
    double across = 0.6 * (0.25 + 4.0 / 12) + 0.4 * (0.4 + 1 + 0.75);
    assert_vec3_near(lob_body_inertia(add_shaped(world, def, &capsule, 1)), lob_vec3(across, 0.46, across), 1e-12);
    // Balls of 1 kg and 8 kg.
    def.mass = 9;
    LobBody pair = add_shaped(world, def, (LobShape[]){sphere_shape(zero, 1), sphere_shape(lob_vec3(9, 0, 0), 2)}, 2);
    assert_vec3_near(lob_body_center_of_mass(pair), lob_vec3(8, 0, 0), 1e-12);
    assert_vec3_near(lob_body_inertia(pair), lob_vec3(13.2, 13.2 + 72, 13.2 + 72), 1e-11);
}

static void the_centre_of_mass_follows_the_parabola(Trial *trial) {
    LobBodyDef def = brick_def(lob_vec3(0, 0, 2));
    def.has_center_of_mass = true;
    def.center_of_mass = lob_vec3(0.4, 0, 0);
    def.inertia = brick_moments;
    def.velocity = lob_vec3(1, 12, 0);
    LobBody body = add_body(new_world(10), def);
    run(body.id.world, 2, trial->rate);
    LobVec3 center = {2.4, 4, 0}, origin = lob_vec3_add_scaled(center, lob_vec3(cos(4), sin(4), 0), -0.4);
    assert_vec3_near(position_of(body), origin, 1e-9);
    assert_vec3_near(velocity_of(body), lob_vec3(1, -8, 0), 1e-9);
    assert_vec3_near(lob_body_to_world(body, def.center_of_mass), center, 1e-9);
    assert_vec3_near(lob_body_to_local(body, center), def.center_of_mass, 1e-9);
    assert_vec3_near(lob_body_velocity_at(body, lob_vec3_add(center, up)), lob_vec3(-1, -8, 0), 1e-9);
}

static void torque_and_spin_drag_follow_their_closed_forms(Trial *trial) {
    for (int is_ball = 0; is_ball < 2; is_ball++)
        for (int drag = 0; drag < 2; drag++) {
            LobBodyDef def = brick_def(lob_vec3(0, 0, 3));
            if (is_ball) def.size = zero, def.radius = sqrt(5 / 4.8);
            def.torque = lob_vec3(0, 0, 10);
            def.spin_drag = drag;
            LobBody body = add_body(new_world(0), def);
            run(body.id.world, 2, trial->rate);
            assert_vec3_near(spin_of(body), lob_vec3(0, 0, drag ? 2 + exp(-2) : 7), 1e-6);
            assert_turn_near(rotation_of(body), lob_quat_axis_angle(z_axis, drag ? 5 - exp(-2) : 10), 1e-6);
        }
}

static void torque_adds_angular_momentum_to_a_tumble(Trial *trial) {
    LobBodyDef def = brick_def(lob_vec3(1, 2, 3));
    def.torque = lob_vec3(4, -3, 1);
    LobBody body = add_body(new_world(0), def);
    run(body.id.world, 2, trial->rate);
    assert_vec3_near(motion_of(body).angular_momentum, lob_vec3(13 + 8, 20 - 6, 15 + 2), 1e-6);
}

static void spin_drag_takes_angular_momentum_from_a_tumble(Trial *trial) {
    LobBodyDef def = brick_def(lob_vec3(1, 2, 3));
    def.spin_drag = 0.5;
    LobBody body = add_body(new_world(0), def);
    run(body.id.world, 2, trial->rate);
    assert_vec3_near(motion_of(body).angular_momentum, lob_vec3_scale(lob_vec3(13, 20, 15), exp(-1)), 1e-6);
}

/// Seen from the air, the path is a circle. Gravity along the spin makes it a helix.
static void the_magnus_force_bends_a_flight(Trial *trial) {
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = new_world(0);
        assert_true(lob_world_set(world, &(LobWorldDef){{0, -10, 0}, {2, 0, 0}}, NULL));
        LobBodyDef def = body_of(trial->body_kind, 0.1, zero, lob_vec3(12, 0, 0));
        def.turns = turns;
        def.spin = lob_vec3(0, 25, 0);
        def.magnus = 0.02;
        LobBody body = add_body(world, def);
        run(world, 2, trial->rate);
        assert_vec3_near(position_of(body), lob_vec3(4 + 20 * sin(1), -20, -20 * (1 - cos(1))), 1e-6);
    }
}

static void an_impulse_off_centre_gives_spin(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobBodyDef def = brick_def(zero);
    def.position = lob_vec3(5, 0, 0);
    def.rotation = lob_quat_axis_angle(z_axis, LOB_PI / 2); // swaps the moments about X and Y
    for (int turns = 0; turns < 2; turns++) {
        def.turns = turns;
        LobBody body = add_body(world, def);
        assert_true(lob_body_impulse_at(body, lob_vec3(0, 0, 6), lob_vec3(6, 0.5, 0), NULL));
        assert_vec3_near(velocity_of(body), lob_vec3(0, 0, 0.5), 1e-12);
        assert_vec3_near(spin_of(body), turns ? lob_vec3(3.0 / 10, -6.0 / 13, 0) : zero, 1e-12);
        assert_false(lob_body_impulse_at(body, up, lob_vec3(NAN, 0, 0), NULL));
    }
}

static void without_turns_a_spin_is_only_for_show(Trial *trial) {
    LobWorld *world = new_world(10);
    add_floor(world);
    LobBodyDef def = brick_def(lob_vec3(1, 2, 3));
    def.turns = false;
    def.position.y = 2;
    LobBody body = add_body(world, def);
    run(world, 2, trial->rate);
    assert_vec3_near(position_of(body), up, 1e-9);
    assert_vec3_near(spin_of(body), def.spin, 0);
    assert_turn_near(rotation_of(body), lob_quat_axis_angle(def.spin, 2 * sqrt(14)), 1e-9);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_box_keeps_its_angular_momentum_and_energy, 1 << BOX),
                                       SEEDED(so_does_every_shape, 9),
                                       AT_RATES(a_spin_about_the_middle_axis_flips, 1 << BOX),
                                       AT_RATES(a_symmetric_top_precesses, BALLS),
                                       ONCE(inertia_is_that_of_a_uniform_solid),
                                       AT_RATES(the_centre_of_mass_follows_the_parabola, 1 << BOX),
                                       AT_RATES(torque_and_spin_drag_follow_their_closed_forms, BALLS),
                                       AT_RATES(torque_adds_angular_momentum_to_a_tumble, 1 << BOX),
                                       AT_RATES(spin_drag_takes_angular_momentum_from_a_tumble, 1 << BOX),
                                       AT_RATES(the_magnus_force_bends_a_flight, SOLIDS),
                                       ONCE(an_impulse_off_centre_gives_spin),
                                       AT_RATES(without_turns_a_spin_is_only_for_show, 1 << BOX)};
    return RUN_TESTS(tests, argc, argv);
}
