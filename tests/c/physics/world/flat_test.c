/// Two dimensions: flat worlds, and scenes that lie in one plane of an ordinary world.
#include "../turning.h"

static const LobVec3 gravity = {0, -9.81, 0};

static void assert_in_plane(LobBody body, double z) {
    LobBodyDef def = lob_body_get(body);
    assert_near(def.position.z, z, 0);
    assert_near(def.velocity.z, 0, 0);
    assert_near(hypot(def.spin.x, def.spin.y), 0, 0);
    assert_near(hypot(def.rotation.x, def.rotation.y), 0, 0);
}

/// A V, 2 m deep along Z. The quarter turn leaves rounding in its faces.
static void add_bowl(LobWorld *world) {
    static const LobVec2 outline[] = {{-3, 4}, {0, 0}, {3, 4}, {3, -1}, {-3, -1}};
    LobMatrix upright = lob_mat4_rotate(lob_quat_axis_angle(x_axis, -LOB_PI / 2), zero);
    add_shape(world, shape_of(lob_mesh_extrude(NULL, outline, COUNT(outline), 2, NULL), &upright));
}

/// Smooth balls can slosh out over the rim, but none may leave along Z or through the bowl.
static void fill_a_bowl(Trial *trial, bool flat, bool turns) {
    LobWorld *world = world_of(gravity, flat);
    add_bowl(world);
    for (int i = 1; i <= 20; i++) {
        LobBodyDef def = body_of(SPHERE, 0.25, lob_vec3(between(trial, -1.5, 1.5), 3 + 0.6 * i, 0), zero);
        def.turns = turns;
        def.material.friction = turns ? 0.6 : 0;
        add_body(world, def);
    }
    run(world, 12, trial->rate);
    int kept = 0;
    EACH_BODY(body, world) {
        LobVec3 place = position_of(body);
        assert_near(place.z, 0, flat ? 0 : 1e-6);
        if (fabs(place.x) > 3) continue;
        assert_at_most(0.24, 0.6 * place.y - 0.8 * fabs(place.x));
        kept++;
    }
    assert_in_range(kept, 15, 20);
}

static void balls_in_one_plane_stay_in_their_bowl(Trial *trial) {
    fill_a_bowl(trial, false, false);
}

static void balls_in_a_flat_world_stay_in_their_bowl(Trial *trial) {
    fill_a_bowl(trial, true, false);
    fill_a_bowl(trial, true, true);
}

/// Boxes of 32 pixels, with Y down the screen. The floor's top is at 484.
static void stack_thin_boxes(const Trial *trial, bool flat, bool turns, double depth) {
    LobWorld *world = world_of(lob_vec3(0, 2000, 0), flat);
    add_shape(world, box_shape(lob_vec3(0, 500, 0), lob_vec3(2000, 32, 1)));
    for (int i = 1; i <= 5; i++) {
        LobBodyDef def = turning_box(lob_vec3(i, 400 - 40 * i, 0), lob_vec3(32, 32, depth));
        def.turns = turns;
        def.material.friction = 0.5;
        add_body(world, def);
    }
    run(world, 5, trial->rate);
    int i = 0;
    EACH_BODY(body, world) {
        assert_in_plane(body, 0);
        assert_near(position_of(body).y, 468 - 32 * i++, 1);
        assert_true(lob_body_resting(body));
    }
}

static void thin_boxes_in_one_plane_stack(Trial *trial) {
    stack_thin_boxes(trial, false, false, 1);
}

static void thin_boxes_in_a_flat_world_stack(Trial *trial) {
    stack_thin_boxes(trial, true, false, 1);
    stack_thin_boxes(trial, true, false, 0);
    stack_thin_boxes(trial, true, true, 0);
}

static void forces_and_spins_lose_what_leaves_the_plane(Trial *trial) {
    LobWorld *world = world_of(lob_vec3(0, -10, 5), true);
    LobBodyDef def = turning_box(lob_vec3(0, 0, 7), lob_vec3(1, 2, 0));
    def.mass = 12; // for a moment of 5
    def.velocity = def.acceleration = def.spin = lob_vec3(1, 2, 3);
    def.torque = lob_vec3(5, 5, 5);
    LobBody body = add_body(world, def);
    assert_true(lob_body_impulse_at(body, lob_vec3(0, 12, 12), lob_vec3(0.5, 0, 0), NULL));
    run(world, 1, trial->rate);
    assert_in_plane(body, 7);
    assert_vec3_near(position_of(body), lob_vec3(1.5, -1, 7), 1e-9);
    assert_near(spin_of(body).z, 3 + 1.2 + 1, 1e-9);
}

static void collision_ignores_z(Trial *trial) {
    LobWorld *world = world_of(zero, true);
    add_shape(world, sphere_shape(lob_vec3(6, 0, -40), 1));
    LobBodyDef def = body_of(trial->body_kind, 0.5, lob_vec3(0, 0, 9), x_axis);
    def.material.bounce = 1;
    LobBody first = add_body(world, def);
    def.position = lob_vec3(2, 0, -3);
    def.velocity = zero;
    LobBody second = add_body(world, def);
    assert_int_equal(run(world, 4, trial->rate).count, 2);
    assert_vec3_near(position_of(first), lob_vec3(1, 0, 9), 1e-8);
    assert_vec3_near(position_of(second), lob_vec3(4, 0, -3), 1e-8);
}

static void queries_ignore_z(void **state) {
    (void)state;
    LobWorld *world = world_of(zero, true);
    LobBodyDef def = turning_box(lob_vec3(0, 0, 9), lob_vec3(2, 2, 0));
    def.rotation = lob_quat_axis_angle(z_axis, LOB_PI / 4);
    add_body(world, def);
    LobCastHit hit;
    assert_true(lob_world_raycast(world, &(LobCast){{{-5, 0.25, -3}, x_axis, INFINITY}}, &hit));
    assert_near(hit.distance, 5.25 - sqrt(2), 1e-8);
    assert_true(lob_world_raycast(world, &(LobCast){{{1.3, 0, -3}, z_axis, INFINITY}}, &hit));
    assert_false(lob_world_raycast(world, &(LobCast){{{0.9, 0.9, -3}, z_axis, INFINITY}}, &hit));
    assert_int_equal(lob_world_near(world, lob_vec3(2, 0, -20), 0.6, NULL, 0), 1);
    assert_false(lob_world_set(world, &(LobWorldDef){.flat = false}, NULL));
}

static void every_shape_stays_in_the_plane_of_a_flat_room(Trial *trial) {
    static const LobVec3 walls[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}};
    LobWorld *world = world_of(gravity, true);
    for (int i = 0; i < 3; i++) add_shape(world, plane_shape(lob_vec3_scale(walls[i], -1.5), walls[i]));
    for (int i = 0; i < 15; i++) {
        int column = i % 2, row = i / 2;
        LobBodyDef def = turning_body(lob_vec3(1.2 * column - 0.6, 1.1 * row, i));
        def.velocity = random_point(&trial->random, 3);
        def.spin = random_point(&trial->random, 10);
        add_built(world, trial, def, (Build)(i % BUILD_COUNT), 0.5);
    }
    run(world, 4, trial->rate);
    int i = 0;
    EACH_BODY(body, world) {
        assert_in_plane(body, i++);
        assert_vec3_near(lob_vec3_mul(position_of(body), lob_vec3(1, 0.5, 0)), lob_vec3(0, 0.75, 0), 1.5);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SEEDED(balls_in_one_plane_stay_in_their_bowl, 3),
                                       SEEDED(balls_in_a_flat_world_stay_in_their_bowl, 3),
                                       AT_RATES(thin_boxes_in_one_plane_stack, 1 << BOX),
                                       AT_RATES(thin_boxes_in_a_flat_world_stack, 1 << BOX),
                                       AT_RATES(forces_and_spins_lose_what_leaves_the_plane, 1 << BOX),
                                       AT_RATES(collision_ignores_z, SOLIDS),
                                       ONCE(queries_ignore_z),
                                       SEEDED(every_shape_stays_in_the_plane_of_a_flat_room, 6)};
    return RUN_TESTS(tests, argc, argv);
}
