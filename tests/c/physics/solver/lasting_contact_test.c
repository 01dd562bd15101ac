/// What a body in the solver reports while it lies on something: hits, ground, rest and steady motion.
#include "../turning.h"

static void writing_a_carts_own_speed_does_not_shake_its_rider(Trial *trial) {
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = new_world(9.81);
        add_floor(world);
        LobBodyDef def = body_of(BOX, 0.5, lob_vec3(0, 0.5, 0), zero);
        def.turns = turns;
        LobBody cart = add_body(world, def);
        def.position.y = 1.5;
        LobBody rider = add_body(world, def);
        double rate = trial->rate ? trial->rate : 20;
        run(world, 2, rate);
        SET_BODY(cart, velocity, x_axis);
        SET_BODY(rider, velocity, x_axis);
        for (int i = 0; i < 4 * rate; i++) {
            SET_BODY(cart, velocity.x, 1);
            assert_int_equal(run(world, 1 / rate, 0).count, 0);
            assert_true(stands_on(rider, cart.id, true));
        }
        assert_near(position_of(rider).x, 4, 0.01);
    }
}

static void a_paddle_of_any_shape_reports_its_hit(Trial *trial) {
    const LobShape paddles[] = {box_shape(zero, lob_vec3(2, 0.2, 2)), capsule_shape(lob_vec3(-1, 0, 0), x_axis, 0.1),
                                sphere_shape(zero, 0.1)};
    for (size_t i = 0; i < 2 * COUNT(paddles); i++) {
        LobWorld *world = new_world(9.81);
        LobCollider paddle = add_shape(world, paddles[i / 2]);
        LobBodyDef def = body_of(SPHERE, 0.135, lob_vec3(0, 0.235, 0), zero);
        def.material.bounce = 0.4;
        def.turns = i % 2;
        LobBody ball = add_body(world, def);
        run(world, 1, trial->rate);
        SET_COLLIDER(paddle, velocity.y, 10);
        assert_int_equal(run(world, 1.0 / 60, trial->rate).count, 1);
        assert_near(velocity_of(ball).y, 14 - 9.81 / 60, 0.1);
    }
}

static void a_body_that_is_moved_away_has_no_ground(Trial *trial) {
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = new_world(9.81);
        LobCollider floor = add_floor(world);
        LobBodyDef def = body_of(trial->body_kind, 0.5, lob_vec3(0, 0.5, 0), zero);
        def.turns = turns;
        LobBody body = add_body(world, def);
        run(world, 0.1, trial->rate);
        assert_true(stands_on(body, floor.id, false));
        SET_BODY(body, position.y, 10);
        assert_false(lob_body_ground(body, &(LobOther){0}));
        assert_int_equal(lob_body_contacts(body, NULL, 0), 0);
    }
}

static void a_body_on_a_spring_rests_soon_after_it_is_slow(void **state) {
    (void)state;
    LobWorld *world = new_world(10);
    LobBodyDef def = body_of(SPHERE, 0.1, lob_vec3(0, 3, 0), zero);
    def.material.drag = 3;
    LobBody body = add_body(world, def);
    add_link(link_of(LOB_LINK_SPRING, body, the_world, lob_vec3(0, 5, 0)));
    double last_fast = 0;
    do {
        step(world, 1.0 / 60);
        if (speed_of(body) >= 0.001) last_fast = lob_world_time(world);
    } while (!lob_body_resting(body) && lob_world_time(world) < 60);
    assert_at_most(lob_world_time(world) - last_fast, 1);
    assert_near(position_of(body).y, 2.9, 1e-3);
}

/// A slope of 0.2 radians and 7,200 triangles, in single precision as a loaded model is.
static LobShape rounded_slope(void) {
    static LobVec3 vertices[61 * 61];
    LobMesh *level = lob_mesh_plane(NULL, lob_vec2(40, 40), (int[]){60, 60}, up, NULL);
    assert_int_equal(lob_mesh_data(level)->vertex_count, COUNT(vertices));
    for (size_t i = 0; i < COUNT(vertices); i++) {
        LobVec3 exact = lob_quat_rotate(lob_quat_axis_angle(z_axis, -0.2), lob_mesh_data(level)->vertices[i]);
        volatile float x = (float)exact.x, y = (float)exact.y, z = (float)exact.z;
        vertices[i] = lob_vec3(x, y, z);
    }
    LobShape slope = shape_of(lob_mesh_with_vertices(NULL, level, vertices, NULL), NULL);
    lob_mesh_release(level);
    return slope;
}

static void a_ball_does_not_lurch_on_a_rounded_mesh(void **state) {
    (void)state;
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = new_world(10);
        add_shape(world, rounded_slope());
        LobBodyDef def = body_of(SPHERE, 0.25, lob_vec3_scale(lob_vec3(sin(0.2), cos(0.2), 0), 0.25001),
                                 lob_vec3(3 * cos(0.2), -3 * sin(0.2), 1));
        def.turns = turns;
        LobBody ball = add_body(world, def);
        for (int i = 0; i < 150; i++) {
            double z = position_of(ball).z;
            step(world, 1.0 / 60);
            assert_near((position_of(ball).z - z) * 60, 1, 0.02);
        }
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(writing_a_carts_own_speed_does_not_shake_its_rider, 1 << BOX),
                                       AT_RATES(a_paddle_of_any_shape_reports_its_hit, BALLS),
                                       AT_RATES(a_body_that_is_moved_away_has_no_ground, SOLIDS),
                                       ONCE(a_body_on_a_spring_rests_soon_after_it_is_slow),
                                       ONCE(a_ball_does_not_lurch_on_a_rounded_mesh)};
    return RUN_TESTS(tests, argc, argv);
}
