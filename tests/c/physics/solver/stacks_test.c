/// Turning bodies that stand on each other, tip over and settle.
#include "../turning.h"

static LobWorld *floored_world(void) {
    LobWorld *world = new_world(9.81);
    add_floor(world);
    return world;
}

static void a_tower_of_thirty_cubes_stands(Trial *trial) {
    LobWorld *world = floored_world();
    LobBody top = {0};
    for (int i = 0; i < 30; i++) {
        LobVec3 place = random_point(&trial->random, 0.02);
        top = add_body(world, turning_cube(lob_vec3(place.x, i + 0.5, place.z), 1));
    }
    LobVec3 start = position_of(top);
    for (int i = 0; i < 30 * 60; i++) {
        step(world, 1.0 / 60);
        assert_at_most(lob_vec3_distance(position_of(top), start), 0.05);
    }
    assert_true(all_rest(world));
}

static void seven_blocks_stacked_exactly_rest(Trial *trial) {
    LobWorld *world = floored_world();
    for (int i = 0; i < 7; i++) add_body(world, turning_box(lob_vec3(0, 0.25 + 0.5 * i, 0), lob_vec3(1, 0.5, 1)));
    run(world, 2, trial->rate);
    assert_true(all_rest(world));
    int i = 0;
    EACH_BODY(body, world) {
        assert_vec3_near(position_of(body), lob_vec3(0, 0.25 + 0.5 * i++, 0), 0.01);
        assert_turn_near(rotation_of(body), lob_quat_identity(), 5e-3);
    }
}

/// The farthest that a cube of this mass gets from where it was set, on one of 1 kg.
static double sinking_of(double mass) {
    LobWorld *world = floored_world();
    add_body(world, turning_cube(lob_vec3(0, 0.5, 0), 1));
    LobBodyDef def = turning_cube(lob_vec3(0, 1.5, 0), 1);
    def.mass = mass;
    LobBody heavy = add_body(world, def);
    double farthest = 0;
    for (int i = 0; i < 600; i++) {
        step(world, 1.0 / 60);
        double distance = lob_vec3_distance(position_of(heavy), def.position);
        if (isnan(distance) || distance > farthest) farthest = distance;
    }
    return farthest;
}

static void a_light_cube_carries_a_heavy_one(void **state) {
    (void)state;
    assert_at_most(sinking_of(100), 0.01);
    assert_at_most(sinking_of(1000), 0.1);
}

static void a_jumbled_heap_rests_soon_after_landing(Trial *trial) {
    LobWorld *world = floored_world();
    double highest = 0;
    for (int i = 0; i < 200; i++) {
        int column = i % 5, row = i / 5 % 5, layer = i / 25;
        LobVec3 place = lob_vec3_add_scaled(random_point(&trial->random, 0.07), lob_vec3(column, layer + 1, row), 0.7);
        LobBodyDef def = turning_box(place, lob_vec3(0.4, 0.2, 0.3));
        def.rotation = random_turn(&trial->random);
        add_body(world, def);
        highest = fmax(highest, place.y);
    }
    run(world, sqrt(2 * highest / 9.81), 60);
    assert_at_most(time_to_rest(world, 8, 60), 5);
    uint64_t hash = lob_world_hash(world);
    run(world, 1, 60);
    assert_true(lob_world_hash(world) == hash);
    EACH_BODY(body, world) assert_at_most(0.095, position_of(body).y);
}

/// A plank of 2 m lies on a table 1 m high, with its centre `overhang` past the edge.
static LobBody lay_a_plank(double overhang, LobVec3 center_of_mass) {
    LobWorld *world = floored_world();
    add_shape(world, box_shape(lob_vec3(-2, 0.5, 0), lob_vec3(4, 1, 4)));
    LobBodyDef def = turning_box(lob_vec3(overhang, 1.05, 0), lob_vec3(2, 0.1, 0.5));
    def.has_center_of_mass = !lob_vec3_is_zero(center_of_mass);
    def.center_of_mass = center_of_mass;
    return add_body(world, def);
}

static void a_plank_tips_when_its_weight_is_past_the_edge(Trial *trial) {
    LobBody safe = lay_a_plank(-0.05, zero), weighted = lay_a_plank(0.5, lob_vec3(-0.6, 0, 0));
    LobBody tipping = lay_a_plank(0.3, zero);
    run(safe.id.world, 2, trial->rate);
    run(weighted.id.world, 2, trial->rate);
    assert_vec3_near(position_of(safe), lob_vec3(-0.05, 1.05, 0), 2e-3);
    assert_vec3_near(position_of(weighted), lob_vec3(0.5, 1.05, 0), 2e-3);
    assert_true(lob_body_resting(safe) && lob_body_resting(weighted));
    // At first it turns about the edge, by the weight's moment over the inertia there.
    run(tipping.id.world, 0.1, trial->rate);
    double expected = -0.1 * 9.81 * 0.3 / (4.01 / 12 + 0.09 + 0.0025);
    assert_near(spin_of(tipping).z / expected, 1, 0.05);
    run(tipping.id.world, 2, trial->rate);
    assert_at_most(position_of(tipping).y, 0.9);
}

/// A block 0.4 wide and 1 high tips on a slope of over 0.4.
static void a_block_topples_on_a_steep_enough_slope(Trial *trial) {
    for (int steep = 0; steep < 2; steep++) {
        LobWorld *world = world_of(lob_vec3(steep ? 4.4 : 3.6, -10, 0), false);
        add_floor(world);
        LobBodyDef def = turning_box(lob_vec3(0, 0.5, 0), lob_vec3(0.4, 1, 1));
        def.material.friction = 1;
        LobBody block = add_body(world, def);
        run(world, 4, trial->rate);
        assert_near(position_of(block).y, steep ? 0.2 : 0.5, 2e-3);
        assert_true(lob_body_resting(block));
    }
}

static void friction_stops_a_sliding_box(Trial *trial) {
    LobBodyDef def = turning_box(lob_vec3(0, 0.1, 0), lob_vec3(1, 0.2, 1));
    def.velocity = lob_vec3(3, 0, 4);
    LobBody box = add_body(floored_world(), def);
    run(box.id.world, 2, trial->rate);
    assert_vec3_near(position_of(box), lob_vec3_add_scaled(def.position, def.velocity, 5 / (2 * 0.6 * 9.81)), 0.03);
    assert_true(lob_body_resting(box));
}

static void every_shape_lands_and_rests(Trial *trial) {
    for (Build build = 0; build < BUILD_COUNT; build++) {
        LobBodyDef def = turning_body(up);
        def.rotation = random_turn(&trial->random);
        def.spin = random_point(&trial->random, 3);
        def.rolling_friction = 0.1;
        LobBody body = add_built(floored_world(), trial, def, build, 0.5);
        assert_at_most(time_to_rest(body.id.world, 20, trial->rate), 10);
        assert_near(motion_of(body).center.y, 0.25, 0.22);
        assert_true(lob_body_ground(body, &(LobOther){0}));
    }
}

/// Twelve boxes of 32 pixels, with Y down the screen.
static void a_stack_in_pixels_hardly_sags(Trial *trial) {
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = world_of(lob_vec3(0, 2000, 0), false);
        add_shape(world, plane_shape(zero, lob_vec3_negate(up)));
        LobBody top = {0};
        for (int i = 0; i < 12; i++) {
            LobBodyDef def = turning_cube(lob_vec3(0, -(i + 0.5) * 32, 0), 32);
            def.turns = turns;
            def.material.friction = 0.5;
            top = add_body(world, def);
        }
        run(world, 20, trial->rate);
        assert_vec3_near(position_of(top), lob_vec3(0, -11.5 * 32, 0), 1.5);
        assert_true(all_rest(world));
        uint64_t hash = lob_world_hash(world);
        run(world, 40, trial->rate);
        assert_true(lob_world_hash(world) == hash);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SEEDED(a_tower_of_thirty_cubes_stands, 3),
                                       AT_RATES(seven_blocks_stacked_exactly_rest, 1 << BOX),
                                       ONCE(a_light_cube_carries_a_heavy_one),
                                       SEEDED(a_jumbled_heap_rests_soon_after_landing, 2),
                                       AT_RATES(a_plank_tips_when_its_weight_is_past_the_edge, 1 << BOX),
                                       AT_RATES(a_block_topples_on_a_steep_enough_slope, 1 << BOX),
                                       AT_RATES(friction_stops_a_sliding_box, 1 << BOX),
                                       SEEDED(every_shape_lands_and_rests, 6),
                                       AT_RATES(a_stack_in_pixels_hardly_sags, 1 << BOX)};
    return RUN_TESTS(tests, argc, argv);
}
