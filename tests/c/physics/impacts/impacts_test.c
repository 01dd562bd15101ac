/// Flights and impacts against their closed forms, which hold at any rate.
#include "../rig.h"

static void the_parabola_box(Trial *trial) {
    static const double times[] = {0.6, 0.72, 0.744, 0.7488, 0.74976};
    LobWorld *world = new_world(10);
    add_floor(world);
    LobBodyDef def = body_of(trial->body_kind, 0.1, lob_vec3(0, 0.1, 0), lob_vec3(0.8, 3, 0));
    def.material = (LobMaterial){.gravity_scale = 1, .brake = 0.8, .bounce = 0.2, .rest_speed = 0.001};
    Subject box = launch(world, trial, def);
    run(world, 0.25, trial->rate);
    assert_vec3_near(flight_of(box).position, lob_vec3(0.175, 0.5375, 0), 1e-9);
    run(world, 0.4, trial->rate);
    assert_vec3_near(flight_of(box).position, lob_vec3(0.351, 0.1175, 0), 1e-9);
    run(world, 0.349, trial->rate);
    assert_false(is_resting(box));
    run(world, 0.002, trial->rate);
    assert_true(is_resting(box));
    run(world, 0.999, trial->rate);
    assert_vec3_near(flight_of(box).position, lob_vec3(0.4, 0.1, 0), 1e-9);
    assert_vec3_near(flight_of(box).velocity, zero, 0);

    def.solid = false;
    add_body(world, def);
    Hits hits = run(world, 2, trial->rate);
    assert_int_equal(hits.count, 5);
    for (int i = 0; i < 5; i++) {
        assert_near(hits.first[i].time, 2 + times[i], 1e-9);
        assert_near(hits.first[i].speed, 3 * pow(0.2, i), 1e-8);
        assert_vec3_near(hits.first[i].normal, up, 1e-12);
        assert_near(hits.first[i].point.y, 0, 1e-9);
    }
}

static void a_throw_peaks_on_time(Trial *trial) {
    LobWorld *world = new_world(10);
    Subject ball = launch(world, trial, body_of(trial->body_kind, 0.1, zero, lob_vec3(0, 10, 0)));
    run(world, 1, trial->rate);
    assert_vec3_near(flight_of(ball).position, lob_vec3(0, 5, 0), 1e-9);
    assert_vec3_near(flight_of(ball).velocity, zero, 1e-9);
    assert_near(lob_world_time(world), 1, 1e-12);
}

static void drag_slows_exponentially(Trial *trial) {
    LobWorld *world = new_world(0);
    LobBodyDef def = body_of(trial->body_kind, 0.1, zero, lob_vec3(10, 0, 0));
    def.material.drag = 1;
    Subject ball = launch(world, trial, def);
    run(world, 1, trial->rate);
    assert_near(flight_of(ball).velocity.x, 10 * exp(-1), 1e-9);
    assert_near(flight_of(ball).position.x, 10 - 10 * exp(-1), 1e-9);
}

static void an_elastic_ball_keeps_its_height(Trial *trial) {
    LobWorld *world = new_world(9.81);
    add_floor(world);
    LobBodyDef def = body_on(trial->body_kind, 0.1, lob_vec3(0, 2, 0), up, zero);
    def.material.bounce = 1;
    Subject ball = launch(world, trial, def);
    Hits hits = run(world, 200 * sqrt(4 / 9.81), trial->rate);
    if (trial->body_kind != PARTICLE) assert_int_equal(hits.count, 100);
    assert_vec3_near(flight_of(ball).position, def.position, 1e-7);
    assert_vec3_near(flight_of(ball).velocity, zero, 1e-6);
}

static void a_dropped_ball_comes_truly_to_rest(Trial *trial) {
    LobWorld *world = new_world(9.81);
    add_floor(world);
    LobBodyDef def = body_on(trial->body_kind, 0.1, up, up, zero);
    def.material.bounce = 0.5;
    Subject ball = launch(world, trial, def);
    run(world, 2, trial->rate);
    for (int i = 0; i < 3; i++) {
        assert_vec3_near(flight_of(ball).velocity, zero, 0);
        assert_near(flight_of(ball).position.y, def.position.y - 1, 1e-9);
        assert_true(is_resting(ball));
        assert_int_equal(run(world, 1, trial->rate).count, 0);
    }
}

static void a_bullet_comes_back_from_a_thin_wall(Trial *trial) {
    LobShape wall = box_shape(lob_vec3(5.005, 0, 0), lob_vec3(0.01, 4, 4));
    for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
        LobWorld *world = new_world(0);
        add_shape(world, as_mesh ? box_as_mesh(wall.box) : wall);
        LobBodyDef def = body_of(trial->body_kind, 0.05, zero, lob_vec3(1000, 0, 0));
        def.material.bounce = 1;
        Subject bullet = launch(world, trial, def);
        run(world, 1.0 / 60, trial->rate);
        double turn = trial->body_kind == POINT ? 5 : 4.95;
        assert_vec3_near(flight_of(bullet).position, lob_vec3(2 * turn - 1000.0 / 60, 0, 0), 1e-8);
    }
}

static void fast_bodies_never_pass_each_other(Trial *trial) {
    LobWorld *world = new_world(0);
    LobBody bodies[2];
    for (int i = 0; i < 2; i++) {
        LobBodyDef def = body_of(trial->body_kind, 0.1, lob_vec3(10 * i - 5, 0, 0), lob_vec3(1000 - 2000 * i, 0, 0));
        def.material.bounce = 1;
        bodies[i] = add_body(world, def);
    }
    Hits hits = run(world, 1.0 / 60, trial->rate);
    assert_vec3_near(position_of(bodies[0]), lob_vec3(4.8 - 1000.0 / 60, 0, 0), 1e-8);
    assert_vec3_near(position_of(bodies[1]), lob_vec3(1000.0 / 60 - 4.8, 0, 0), 1e-8);
    assert_int_equal(hits.count, 1);
    assert_true(same_id(hits.first[0].body.id, bodies[0].id) && same_id(hits.first[0].other.body.id, bodies[1].id));
    assert_vec3_near(hits.first[0].normal, lob_vec3(-1, 0, 0), 1e-12);
    assert_near(hits.first[0].speed, 2000, 1e-9);
    assert_near(hits.first[0].time, 0.0049, 1e-11);
}

static void two_bodies_use_their_mean_bounce(Trial *trial) {
    LobWorld *world = new_world(0);
    LobBodyDef light = body_of(trial->body_kind, 0.5, zero, lob_vec3(4, 0, 0));
    LobBodyDef heavy = body_of(trial->body_kind, 0.5, lob_vec3(2, 0, 0), zero);
    light.material.bounce = 0.2;
    heavy.material.bounce = 0.8;
    heavy.mass = 3;
    LobBody a = add_body(world, light), b = add_body(world, heavy);
    run(world, 1.25, trial->rate);
    assert_vec3_near(position_of(a), lob_vec3(0.5, 0, 0), 1e-8);
    assert_vec3_near(position_of(b), lob_vec3(3.5, 0, 0), 1e-8);
}

/// Landing at 4 m/s with a bounce of 0.5, a friction of 0.25 takes up to 1.5 m/s off the sliding speed.
static void an_impact_takes_friction_but_never_reverses(Trial *trial) {
    for (int speed = 1; speed <= 5; speed += 4) {
        LobWorld *world = new_world(0);
        LobColliderDef floor = lob_default_collider();
        floor.bounce_scale = 0.625;
        floor.friction_scale = 0.5;
        add_collider(world, floor);
        LobBodyDef def = body_on(trial->body_kind, 0.1, up, up, lob_vec3(0.6 * speed, -4, 0.8 * speed));
        def.material.bounce = 0.8;
        def.material.friction = 0.5;
        Subject ball = launch(world, trial, def);
        run(world, 1, trial->rate);
        double left = fmax(speed - 1.5, 0);
        assert_vec3_near(flight_of(ball).velocity, lob_vec3(0.6 * left, 2, 0.8 * left), 1e-9);
    }
}

static void a_fall_through_drag_lands_at_its_true_instant(Trial *trial) {
    for (int quadratic = 0; quadratic < 2; quadratic++) {
        LobWorld *world = new_world(10);
        add_floor(world);
        double height = quadratic ? 10 * log(cosh(1.01)) : 10 * (1.01 - 1 + exp(-1.01));
        LobBodyDef def = body_on(trial->body_kind, 0.1, lob_vec3(0, height, 0), up, zero);
        def.material.drag = 1 - quadratic;
        def.material.quadratic_drag = 0.1 * quadratic;
        add_body(world, def);
        Hits hits = run(world, 2, trial->rate);
        assert_int_equal(hits.count, 1);
        assert_near(hits.first[0].time, 1.01, quadratic ? 1e-6 : 1e-9);
        assert_near(hits.first[0].speed, quadratic ? 10 * tanh(1.01) : 10 - 10 * exp(-1.01), quadratic ? 1e-6 : 1e-8);
    }
}

/// The ball would be above the ceiling for only 0.003 s.
static void the_tip_of_an_arc_meets_a_ceiling(Trial *trial) {
    LobWorld *world = new_world(10);
    LobBodyDef def = body_of(trial->body_kind, 0.1, zero, lob_vec3(1, 10.1, 0));
    double ceiling = 10.1 * 10.1 / 20 - 5 * 0.0015 * 0.0015 + reach_along(&def, up);
    add_shape(world, box_shape(lob_vec3(0, ceiling + 0.5, 0), lob_vec3(9, 1, 9)));
    add_body(world, def);
    Hits hits = run(world, 2, trial->rate);
    assert_int_equal(hits.count, 1);
    assert_near(hits.first[0].time, 1.0085, 1e-7);
}

/// Half the summed radii off centre, so the normal is 30 degrees from the path and the path turns by 120.
static void a_ball_glances_off_round_things(Trial *trial) {
    double radius = trial->body_kind == POINT ? 1 : 0.75;
    LobShape shapes[] = {sphere_shape(zero, radius), {LOB_SHAPE_CAPSULE, .capsule = {{0, 0, -1}, {0, 0, 2}, radius}}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        LobWorld *world = new_world(0);
        add_shape(world, shapes[i]);
        LobBodyDef def = body_of(trial->body_kind, 0.25, lob_vec3(-sqrt(0.75) - 2.2, 0.5, 0), lob_vec3(2, 0, 0));
        def.material.bounce = 1;
        Subject ball = launch(world, trial, def);
        run(world, 2.1, trial->rate);
        assert_vec3_near(flight_of(ball).position, lob_vec3(-sqrt(0.75) - 1, 0.5 + sqrt(3), 0), 1e-8);
    }
}

static void a_moving_bat_adds_its_speed(Trial *trial) {
    LobWorld *world = new_world(0);
    LobCollider bat = add_moving(world, box_shape(lob_vec3(-1.1, 0, 0), lob_vec3(0.2, 2, 2)), lob_vec3(80, 0, 0));
    LobBodyDef def = body_on(trial->body_kind, 0.1, zero, lob_vec3(1, 0, 0), zero);
    def.material.bounce = 0.5;
    Subject ball = launch(world, trial, def);
    run(world, 1.0125, trial->rate);
    assert_vec3_near(flight_of(ball).position, lob_vec3(def.position.x + 120, 0, 0), 1e-7);
    assert_vec3_near(lob_collider_get(bat).position, lob_vec3(81, 0, 0), 1e-9);
}

static void triangles_have_two_sides(Trial *trial) {
    for (int side = -1; side <= 1; side += 2) {
        LobWorld *world = new_world(0);
        add_shape(world, sheet_shape(4, 2));
        LobBodyDef def =
            body_on(trial->body_kind, 0.1, lob_vec3(0, side, 0), lob_vec3(0, side, 0), lob_vec3(0, -side, 0));
        def.material.bounce = 1;
        Subject ball = launch(world, trial, def);
        run(world, 2, trial->rate);
        assert_vec3_near(flight_of(ball).position, def.position, 1e-8);
    }
}

static void a_buried_body_leaves_the_shortest_way_with_no_speed(Trial *trial) {
    LobShape shapes[] = {plane_shape(lob_vec3(1, 0, 0), lob_vec3(1, 0, 0)),
                         box_shape(zero, lob_vec3(2, 2, 2)),
                         sphere_shape(zero, 1),
                         {LOB_SHAPE_CAPSULE, .capsule = {{0, -1, 0}, {0, 1, 0}, 1}}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        LobWorld *world = new_world(0);
        add_shape(world, shapes[i]);
        LobBodyDef def = body_of(trial->body_kind, 0.1, lob_vec3(0.6, 0, 0), zero);
        def.material.bounce = 1;
        Subject ball = launch(world, trial, def);
        assert_int_equal(run(world, 1, trial->rate).count, 0);
        assert_vec3_near(flight_of(ball).position, lob_vec3(1 + reach_along(&def, up), 0, 0), 1e-3);
        assert_vec3_near(flight_of(ball).velocity, zero, 1e-9);
    }
}

static void touching_is_a_hit_only_when_approaching(Trial *trial) {
    for (int rise = -1; rise <= 1; rise++) {
        LobWorld *world = new_world(10);
        add_floor(world);
        add_body(world, body_on(trial->body_kind, 0.1, zero, up, lob_vec3(1, 2 * rise, 0)));
        assert_int_equal(run(world, 0.3, trial->rate).count, rise < 0);
    }
}

static void spin_only_turns(Trial *trial) {
    LobWorld *world = new_world(10);
    add_floor(world);
    LobBodyDef def = body_on(trial->body_kind, 0.1, zero, up, zero);
    def.material.friction = 1;
    def.rotation = lob_quat_axis_angle(lob_vec3(1, 0, 0), LOB_PI / 2);
    def.spin = lob_vec3(0, 0, 4.5 * LOB_PI);
    LobBody body = add_body(world, def);
    run(world, 1, trial->rate);
    assert_vec3_near(lob_quat_rotate(lob_body_get(body).rotation, lob_vec3(1, 2, 3)), lob_vec3(3, 1, 2), 1e-9);
    assert_vec3_near(position_of(body), def.position, 1e-9);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(the_parabola_box, SOLIDS | 1 << PARTICLE),
                                       AT_RATES(a_throw_peaks_on_time, ALL),
                                       AT_RATES(drag_slows_exponentially, ALL),
                                       AT_RATES(an_elastic_ball_keeps_its_height, ALL),
                                       AT_RATES(a_dropped_ball_comes_truly_to_rest, ALL),
                                       AT_RATES(a_bullet_comes_back_from_a_thin_wall, ALL),
                                       AT_RATES(fast_bodies_never_pass_each_other, SOLIDS),
                                       AT_RATES(two_bodies_use_their_mean_bounce, SOLIDS),
                                       AT_RATES(an_impact_takes_friction_but_never_reverses, ALL),
                                       AT_RATES(a_fall_through_drag_lands_at_its_true_instant, BODIES),
                                       AT_RATES(the_tip_of_an_arc_meets_a_ceiling, BODIES),
                                       AT_RATES(a_ball_glances_off_round_things, ALL & ~(1 << BOX)),
                                       AT_RATES(a_moving_bat_adds_its_speed, ALL),
                                       AT_RATES(triangles_have_two_sides, ALL),
                                       AT_RATES(a_buried_body_leaves_the_shortest_way_with_no_speed, ALL),
                                       AT_RATES(touching_is_a_hit_only_when_approaching, BODIES),
                                       AT_RATES(spin_only_turns, BODIES)};
    return RUN_TESTS(tests, argc, argv);
}
