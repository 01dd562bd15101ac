/// Colliders that are turned, that spin, that move to a pose, or that follow a turning parent; and hulls.
#include "../turning.h"

static LobCollider add_spinning(LobWorld *world, LobShape shape, LobVec3 position, LobVec3 spin) {
    LobColliderDef def = collider_of(shape);
    def.position = position;
    def.spin = spin;
    return add_collider(world, def);
}

/// The slab lies along X, and a quarter turn about its position stands it up, with its top at 4.
static void a_collider_turns_about_its_position(Trial *trial) {
    LobBox slab = box_shape(x_axis, lob_vec3(4, 1, 1)).box;
    for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
        LobWorld *world = new_world(10);
        LobColliderDef def = collider_of(as_mesh ? box_as_mesh(slab) : box_shape(slab.center, slab.size));
        def.position = lob_vec3(5, 1, 0);
        def.rotation = lob_quat_axis_angle(z_axis, LOB_PI / 2);
        add_collider(world, def);
        Subject subject = launch(world, trial, body_on(trial->body_kind, 0.1, lob_vec3(5, 5, 0), up, zero));
        double height = flight_of(subject).position.y;
        run(world, 1, trial->rate);
        assert_vec3_near(flight_of(subject).position, lob_vec3(5, height - 1, 0), 1e-8);
    }
}

static void spin_turns_a_collider(Trial *trial) {
    LobVec3 spin = {1, 2, 2};
    LobCollider collider = add_spinning(new_world(0), box_shape(x_axis, lob_vec3(1, 1, 1)), up, spin);
    run(collider.id.world, 2, trial->rate);
    assert_turn_near(lob_collider_get(collider).rotation, lob_quat_axis_angle(spin, 6), 1e-9);
    assert_turn_near(lob_collider_orientation(collider), lob_quat_axis_angle(spin, 6), 1e-9);
    assert_vec3_near(lob_collider_offset(collider), up, 0);
}

/// The bat's face meets the ball at an angle of 0, at 1.5 m from the pivot.
static void a_spinning_bat_kicks_a_ball(Trial *trial) {
    for (int fast = 0; fast < 2; fast++) {
        LobWorld *world = new_world(0);
        double spin = fast ? 40 : 4;
        LobCollider bat = add_spinning(world, box_shape(x_axis, lob_vec3(2, 0.1, 1)), zero, lob_vec3(0, 0, spin));
        SET_COLLIDER(bat, rotation, lob_quat_axis_angle(z_axis, -1));
        LobBodyDef def = body_of(SPHERE, 0.1, lob_vec3(1.5, 0.15, 0), zero);
        def.material.bounce = 0.5;
        def.turns = true;
        LobBody ball = add_body(world, def);
        Hits hits = run(world, 2 / spin, trial->rate);
        assert_int_equal(hits.count, 1);
        assert_near(hits.first[0].time, 1 / spin, 1.0 / 120);
        assert_vec3_near(lob_vec3_scale(velocity_of(ball), 1 / (2.25 * spin)), up, 0.1);
        assert_near(speed_of(ball) / (2.25 * spin), 1, 0.03);
    }
}

static void a_turntable_carries_a_box(Trial *trial) {
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = new_world(10);
        LobCollider table = add_spinning(world, box_shape(lob_vec3(0, -0.5, 0), lob_vec3(8, 1, 8)), zero, up);
        LobBodyDef def = turning_box(lob_vec3(2, 0.1, 0), lob_vec3(0.4, 0.2, 0.4));
        def.turns = turns;
        def.velocity.z = -2;
        def.spin.y = turns;
        LobBody box = add_body(world, def);
        run(world, 3, trial->rate);
        assert_vec3_near(position_of(box), lob_vec3(2 * cos(3), 0.1, -2 * sin(3)), 0.03);
        assert_turn_near(rotation_of(box), lob_quat_axis_angle(up, 3 * turns), 0.02);
        assert_true(stands_on(box, table.id, false));
    }
}

static void assert_posed(LobCollider collider, LobVec3 position, LobQuat rotation) {
    assert_vec3_near(lob_collider_offset(collider), position, 1e-9);
    assert_turn_near(lob_collider_orientation(collider), rotation, 1e-9);
}

static void move_to_arrives_in_one_step_and_stops(Trial *trial) {
    LobCollider collider = add_shape(new_world(0), box_shape(zero, lob_vec3(1, 1, 1)));
    LobQuat goal = lob_quat_axis_angle(lob_vec3(1, 2, 3), 2);
    assert_true(lob_collider_move_to(collider, lob_vec3(1, 2, 3), &goal, NULL));
    assert_posed(collider, zero, lob_quat_identity());
    for (int i = 0; i < 2; i++) {
        step(collider.id.world, trial->rate ? 1 / trial->rate : 2.51);
        assert_posed(collider, lob_vec3(1, 2, 3), goal);
    }
    assert_vec3_near(lob_collider_get(collider).velocity, zero, 0);
    assert_vec3_near(lob_collider_get(collider).spin, zero, 0);
}

static void move_to_is_paced_over_a_step_taken_in_parts(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobCollider collider = add_shape(world, box_shape(zero, lob_vec3(1, 1, 1)));
    LobQuat goal = lob_quat_axis_angle(up, 2);
    assert_true(lob_collider_move_to(collider, lob_vec3(8, 0, 0), &goal, NULL));
    assert_true(lob_world_begin_step(world, 4, NULL));
    assert_near(lob_world_time(world), 0, 0);
    for (int i = 1; i <= 5; i++) {
        assert_true(lob_world_extend_step(world, 1, NULL));
        assert_posed(collider, lob_vec3(2 * fmin(i, 4), 0, 0), lob_quat_axis_angle(up, fmin(i, 4) / 2));
    }
}

static void move_to_can_leave_the_spin_alone_or_be_cancelled(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobCollider collider = add_spinning(world, box_shape(zero, lob_vec3(1, 1, 1)), zero, up);
    assert_true(lob_collider_move_to(collider, x_axis, NULL, NULL));
    run(world, 1, 2);
    assert_posed(collider, x_axis, lob_quat_axis_angle(up, 1));
    assert_true(lob_collider_move_to(collider, zero, NULL, NULL));
    SET_COLLIDER(collider, position, z_axis);
    step(world, 1);
    assert_posed(collider, z_axis, lob_quat_axis_angle(up, 2));
    assert_false(lob_collider_move_to(collider, lob_vec3(NAN, 0, 0), NULL, NULL));
}

static void move_to_strikes_at_the_speed_that_it_takes(Trial *trial) {
    LobWorld *world = new_world(0);
    LobCollider paddle = add_shape(world, box_shape(zero, lob_vec3(0.2, 2, 2)));
    LobBodyDef def = body_of(trial->body_kind, 0.1, lob_vec3(1.2, 0, 0), zero);
    def.material.bounce = 0.5;
    LobBody body = add_body(world, def);
    double dt = trial->rate ? 1 / trial->rate : 2;
    assert_true(lob_collider_move_to(paddle, lob_vec3(2, 0, 0), NULL, NULL));
    assert_int_equal(run(world, dt, 0).count, 1);
    assert_vec3_near(position_of(body), lob_vec3(2.7, 0, 0), 1e-8);
    assert_vec3_near(velocity_of(body), lob_vec3(3 / dt, 0, 0), 1e-8);
}

static void a_collider_turns_with_a_parent_that_turns(Trial *trial) {
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = new_world(0);
        LobBodyDef def = turning_ball(zero, 0.2);
        def.turns = turns;
        def.spin.z = 1;
        LobColliderDef arm = collider_of(box_shape(zero, lob_vec3(2, 0.1, 1)));
        arm.position = x_axis;
        arm.parent = add_body(world, def);
        LobCollider collider = add_collider(world, arm);
        LobBodyDef target = body_of(SPHERE, 0.1, lob_vec3(-0.15, 1.5, 0), zero);
        target.material.bounce = 1;
        LobBody ball = add_body(world, target);
        assert_int_equal(run(world, 2, trial->rate).count, turns);
        assert_posed(collider, lob_vec3(cos(2 * turns), sin(2 * turns), 0), lob_quat_axis_angle(z_axis, 2 * turns));
        assert_vec3_near(velocity_of(ball), lob_vec3(-3 * turns, 0, 0), 0.1);
    }
}

/// The face x + y + z = 3 sends a falling ball off along (2, -1, 2).
static void a_hull_collider_reflects_exactly(Trial *trial) {
    LobWorld *world = new_world(0);
    add_shape(world, octahedron_shape(lob_vec3(3, 3, 3)));
    LobBodyDef def = body_on(trial->body_kind, 0.1, lob_vec3(1, 1, 1), lob_vec3_normalized(lob_vec3(1, 1, 1)), zero);
    LobVec3 touch = def.position;
    def.position.y += 3;
    def.velocity.y = -3;
    def.material.bounce = 1;
    Subject subject = launch(world, trial, def);
    run(world, 2, trial->rate);
    assert_vec3_near(flight_of(subject).position, lob_vec3_add(touch, lob_vec3(2, -1, 2)), 1e-8);
}

static void every_shape_rests_on_a_hull(Trial *trial) {
    static const LobVec3 corners[] = {{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}, {0, -4, 0}};
    for (Build build = 0; build < BUILD_COUNT; build++) {
        LobWorld *world = new_world(10);
        LobCollider hull = add_shape(world, hull_shape(corners, COUNT(corners)));
        LobBodyDef def = turning_body(up);
        def.rotation = random_turn(&trial->random);
        def.rolling_friction = 0.1;
        LobBody body = add_built(world, trial, def, build, 0.5);
        assert_at_most(time_to_rest(world, 20, trial->rate), 10);
        assert_true(stands_on(body, hull.id, false));
        assert_near(motion_of(body).center.y, 0.25, 0.22);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_collider_turns_about_its_position, ALL),
                                       AT_RATES(spin_turns_a_collider, 1 << BOX),
                                       AT_RATES(a_spinning_bat_kicks_a_ball, BALLS),
                                       AT_RATES(a_turntable_carries_a_box, 1 << BOX),
                                       AT_RATES(move_to_arrives_in_one_step_and_stops, 1 << BOX),
                                       ONCE(move_to_is_paced_over_a_step_taken_in_parts),
                                       ONCE(move_to_can_leave_the_spin_alone_or_be_cancelled),
                                       AT_RATES(move_to_strikes_at_the_speed_that_it_takes, SOLIDS),
                                       AT_RATES(a_collider_turns_with_a_parent_that_turns, BALLS),
                                       AT_RATES(a_hull_collider_reflects_exactly, ALL),
                                       SEEDED(every_shape_rests_on_a_hull, 6)};
    return RUN_TESTS(tests, argc, argv);
}
