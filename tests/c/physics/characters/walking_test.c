/// Characters on still ground: stairs, slopes, ledges and walls.
#include "heroes.h"

enum { STAIRS = 8 };

/// The first riser is at x = 1.
static void add_stairs(const Stage *stage, double rise, double run_length) {
    LobVec2 points[2 * STAIRS + 2] = {{-20, 0}};
    for (int i = 0; i < 2 * STAIRS; i++) points[i + 1] = lob_vec2(1 + (i >> 1) * run_length, ((i + 1) >> 1) * rise);
    points[2 * STAIRS + 1] = lob_vec2(20, STAIRS * rise);
    add_profile(stage, points, COUNT(points));
}

/// The height of the feet of a hero that is lowered on to those stairs.
static double height_on_stairs(const Stage *stage, double x, double rise, double run_length) {
    double highest = 0;
    for (int i = 0; i < STAIRS; i++) {
        double short_by = fmax(1 + i * run_length - x, 0);
        if (short_by >= half_width) continue;
        double sag = stage->is_box ? 0 : half_width - sqrt(half_width * half_width - short_by * short_by);
        highest = fmax(highest, (i + 1) * rise - sag);
    }
    return highest;
}

static void climb_and_descend(const Stage *stage, double rise, double run_length, double speed) {
    add_stairs(stage, rise, run_length);
    double x = 0.0123;
    LobBody hero = add_standing_hero(stage, x, 0);
    for (int way = 1; way >= -1; way -= 2) {
        walk_at(hero, way * speed);
        for (long i = lround(5 / speed * stage->rate); i > 0; i--) {
            tick(stage);
            x += way * speed / stage->rate;
            size_t hits;
            lob_world_hits(stage->world, &hits);
            assert_int_equal(hits, 0);
            assert_true(lob_body_ground(hero, NULL));
            assert_near(position_of(hero).x, x, 3e-4);
            assert_near(feet_of(hero), height_on_stairs(stage, position_of(hero).x, rise, run_length), 1e-5);
            assert_vec3_near(velocity_of(hero), lob_vec3(way * speed, 0, 0), 1e-12);
            assert_vec3_near(lob_character_state(hero).wall, zero, 0);
        }
    }
}

static void it_walks_stairs_on_the_ground_at_its_own_pace(const Stage *stage) {
    climb_and_descend(stage, 0.2, 0.31, 5);
}

static void it_creeps_over_the_highest_steps(const Stage *stage) {
    climb_and_descend(stage, 0.3, 0.41, 1.7);
}

static void it_dashes_over_steep_stairs(const Stage *stage) {
    climb_and_descend(stage, 0.25, 0.21, 23);
}

static void a_higher_step_stops_it(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {1, 0}, {1, 0.31}, {5, 0.31});
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 4);
    Hits hits = run(stage->world, 1, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(1 - half_width, half_height, 0), 1e-6);
    assert_vec3_near(lob_character_state(hero).wall, lob_vec3(-1, 0, 0), 1e-6);
    assert_vec3_near(velocity_of(hero), zero, 1e-6);
    assert_int_equal(hits.count, 1);
    assert_near(hits.first[0].time, 0.5 + 0.7 / 4, 1e-6);
    assert_near(hits.first[0].speed, 4, 1e-6);
    SET_HERO(hero, step, 0.6);
    assert_int_equal(ticks_in_air(stage, hero, 0.5), 0);
    assert_vec3_near(position_of(hero), lob_vec3(2.7, 0.31 + half_height, 0), 1e-4);
}

static void step_holds_for_a_ledge_that_a_capsule_could_roll_over(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {1, 0}, {1, 0.06}, {5, 0.06});
    LobBody hero = add_standing_hero(stage, 0, 0);
    SET_HERO(hero, step, 0.05);
    walk_at(hero, 4);
    run(stage->world, 1, stage->rate);
    assert_near(position_of(hero).x, stage->is_box ? 0.7 : 1 - sqrt(0.3 * 0.3 - 0.24 * 0.24), 1e-6);
}

static void it_steps_over_a_log_and_a_slanted_kerb(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {3, 0}, {3.05, 0.25}, {4, 0.25}, {4.05, 0}, {9, 0});
    add_shape(stage->world, capsule_shape(lob_vec3(1, 0.1, -1), lob_vec3(1, 0.1, 1), 0.1));
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 3);
    assert_int_equal(ticks_in_air(stage, hero, 2), 0);
    assert_vec3_near(position_of(hero), lob_vec3(6, half_height, 0), 1e-3);
}

static void it_keeps_its_pace_on_slopes_and_does_not_launch(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {1, 0}, {3, 2.3}, {5, 0}, {7, 1}, {8, 1}, {9, 0}, {30, 0});
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 12);
    assert_int_equal(ticks_in_air(stage, hero, 1), 0);
    assert_vec3_near(position_of(hero), lob_vec3(12, half_height, 0), 1e-5);
}

static void it_stands_still_on_its_steepest_slope(const Stage *stage) {
    double angle = 50 * LOB_PI / 180;
    ADD_PROFILE(stage, {-5, -5 * tan(angle)}, {5, 5 * tan(angle)});
    LobBody hero = add_hero(stage, 0, 1);
    SET_BODY(hero, material.friction, 0);
    run(stage->world, 2, stage->rate);
    double lift = stage->is_box ? half_width * tan(angle) : half_width / cos(angle) - half_width;
    assert_vec3_near(position_of(hero), lob_vec3(0, lift + half_height, 0), 1e-6);
    assert_vec3_near(lob_character_state(hero).ground_normal, lob_vec3(-sin(angle), cos(angle), 0), 1e-6);
    assert_true(lob_body_resting(hero));
}

static void it_slides_down_a_steeper_slope_and_cannot_climb_it(const Stage *stage) {
    double angle = 52 * LOB_PI / 180;
    ADD_PROFILE(stage, {-15, 0}, {0, 0}, {10, 10 * tan(angle)});
    double lift = stage->is_box ? half_width * tan(angle) : half_width / cos(angle) - half_width;
    LobBody hero = add_hero(stage, 4, 4 * tan(angle) + lift);
    walk_at(hero, 6);
    assert_int_equal(ticks_in_air(stage, hero, 0.5), lround(0.5 * stage->rate));
    assert_near(position_of(hero).x, 4 - gravity * sin(angle) * cos(angle) / 8, 1e-5);
    run(stage->world, 2, stage->rate);
    assert_int_equal(ticks_in_air(stage, hero, 1), 0);
    assert_vec3_near(position_of(hero), lob_vec3(-lift / tan(angle), half_height, 0), 1e-5);
}

/// A capsule rolls over the edge until it touches that at `max_slope`.
static void it_falls_from_a_ledge_on_the_exact_arc(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {1, 0}, {1, -15}, {30, -15});
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 7);
    double angle = 50 * LOB_PI / 180, leaves = (1 + half_width * (stage->is_box ? 1 : sin(angle))) / 7;
    double sag = stage->is_box ? 0 : half_width * (1 - cos(angle));
    for (int i = 1; i <= stage->rate; i++) {
        tick(stage);
        double air_time = fmax(i / stage->rate - leaves, 0);
        assert_near(lob_character_state(hero).air_time, air_time, 1e-5);
        assert_int_equal(lob_character_state(hero).can_jump, air_time <= 0.1);
    }
    assert_vec3_near(position_of(hero), lob_vec3(7, half_height - sag - gravity * pow(1 - leaves, 2) / 2, 0), 2e-4);
}

static void a_drop_deeper_than_snap_is_a_fall(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {1, 0}, {1, -0.36}, {30, -0.36});
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 3);
    assert_true(ticks_in_air(stage, hero, 1) > 0);
    assert_vec3_near(position_of(hero), lob_vec3(3, half_height - 0.36, 0), 1e-4);
}

static void it_can_jump_out_of_a_ditch(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 2}, {-1, 2}, {0, 0}, {1, 2}, {15, 2});
    LobBody hero = add_hero(stage, 0.4, 2);
    run(stage->world, 1.5, stage->rate);
    assert_near(position_of(hero).x, 0, 1e-6);
    assert_true(lob_character_state(hero).can_jump);
    assert_true(lob_character_jump(hero, 10, NULL));
    walk_at(hero, 3);
    run(stage->world, 1.5, stage->rate);
    assert_near(feet_of(hero), 2, 1e-6);
}

static void friction_slows_a_dash_and_leaves_the_walk(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {1, 0}, {2, 0.5}, {2, 0.7}, {30, 0.7});
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 2);
    assert_true(lob_body_impulse(hero, lob_vec3(20, 0, 0), NULL));
    assert_vec3_near(velocity_of(hero), lob_vec3(22, 0, 0), 1e-12);
    assert_int_equal(ticks_in_air(stage, hero, 1), 0);
    assert_near(position_of(hero).x, 2 + 20.0 * 20 / (2 * 4 * gravity), 1e-4);
    assert_vec3_near(velocity_of(hero), lob_vec3(2, 0, 0), 1e-12);
}

static void it_crouches_under_a_beam(const Stage *stage) {
    add_floor(stage->world);
    add_block(stage, 1, 1, 3, 2);
    LobBody hero = add_standing_hero(stage, 0, 0);
    if (stage->is_box) SET_BODY(hero, size.y, 1);
    else SET_HERO(hero, height, 1);
    assert_near(position_of(hero).y, 0.5, 1e-9);
    assert_true(lob_body_ground(hero, NULL));
    walk_at(hero, 4);
    assert_int_equal(ticks_in_air(stage, hero, 0.5), 0);
    assert_false(lob_character_state(hero).crushed);
    if (stage->is_box) SET_BODY(hero, size.y, 1.2);
    else SET_HERO(hero, height, 1.2);
    tick(stage);
    assert_true(lob_character_state(hero).crushed);
    assert_int_equal(ticks_in_air(stage, hero, 0.5), 0);
    assert_near(position_of(hero).y, 0.6, 1e-6);
    assert_true(position_of(hero).x > 4 && !lob_character_state(hero).crushed);
}

static void standing_up_does_not_take_it_through_a_roof(const Stage *stage) {
    add_floor(stage->world);
    add_block(stage, 1, 1.1, 3, 1.5);
    LobBody hero = add_standing_hero(stage, 0, 0);
    if (stage->is_box) SET_BODY(hero, size.y, 1);
    else SET_HERO(hero, height, 1);
    walk_at(hero, 4);
    run(stage->world, 0.5, stage->rate);
    walk_at(hero, 0);
    if (stage->is_box) SET_BODY(hero, size.y, 2 * half_height);
    else SET_HERO(hero, height, 2 * half_height);
    run(stage->world, 0.5, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(2, half_height, 0), 1e-5);
    assert_true(lob_character_state(hero).crushed);
    walk_at(hero, 4);
    run(stage->world, 0.5, stage->rate);
    assert_true(position_of(hero).x > 3.99);
    assert_near(feet_of(hero), 0, 1e-5);
    assert_false(lob_character_state(hero).crushed);
}

static void it_slides_along_walls_and_out_of_a_sharp_corner(const Stage *stage) {
    if (stage->flat) return;
    add_floor(stage->world);
    for (int side = -1; side <= 1; side += 2)
        add_shape(stage->world, plane_shape(lob_vec3(10, 0, 0), lob_vec3(-sin(0.1), 0, side * cos(0.1))));
    LobBody hero = add_standing_hero(stage, 0, 0);
    SET_HERO(hero, walk, lob_vec3(5, 0, 2));
    run(stage->world, 3, stage->rate);
    double reach = half_width * (stage->is_box ? sin(0.1) + cos(0.1) : 1), x = 10 - reach / sin(0.1);
    assert_vec3_near(position_of(hero), lob_vec3(x, half_height, 0), 1e-5);
    walk_at(hero, -2);
    run(stage->world, 1, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(x - 2, half_height, 0), 1e-5);
}

static void it_follows_gravity_round_a_planet(void **state) {
    (void)state;
    Stage stage = {world_of(zero, true), .rate = 60};
    add_shape(stage.world, sphere_shape(zero, 5));
    assert_true(lob_world_set(stage.world, &(LobWorldDef){{0, -gravity, 0}, .flat = true}, NULL));
    LobBody hero = add_standing_hero(&stage, 0, 5);
    for (int i = 0; i < 600; i++) {
        LobVec3 outward = lob_vec3_normalized(position_of(hero));
        assert_true(lob_world_set(stage.world, &(LobWorldDef){lob_vec3_scale(outward, -gravity), .flat = true}, NULL));
        SET_HERO(hero, walk, lob_vec3_scale(lob_vec3_cross(outward, z_axis), 4));
        assert_int_equal(ticks_in_air(&stage, hero, 1 / 60.0), 0);
    }
    assert_vec3_near(position_of(hero), lob_vec3(5.9 * sin(40 / 5.9), 5.9 * cos(40 / 5.9), 0), 0.05);
}

static void without_gravity_it_walks_any_way(void **state) {
    (void)state;
    Stage stage = {world_of(zero, true), true, .rate = 60};
    add_block(&stage, 1, -9, 2, 9);
    LobBody hero = add_hero(&stage, 0, -half_height);
    SET_HERO(hero, walk, lob_vec3(3, -4, 0));
    SET_BODY(hero, acceleration.y, 1);
    run(stage.world, 1, 60);
    assert_vec3_near(position_of(hero), lob_vec3(0.7, -3.5, 0), 1e-6);
    assert_vec3_near(velocity_of(hero), lob_vec3(0, -3, 0), 1e-9);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ON_ANY_GROUND(it_walks_stairs_on_the_ground_at_its_own_pace),
                                       ON_ANY_GROUND(it_creeps_over_the_highest_steps),
                                       ON_ANY_GROUND(it_dashes_over_steep_stairs),
                                       ON_ANY_GROUND(a_higher_step_stops_it),
                                       ON_ANY_GROUND(step_holds_for_a_ledge_that_a_capsule_could_roll_over),
                                       ON_ANY_GROUND(it_steps_over_a_log_and_a_slanted_kerb),
                                       ON_ANY_GROUND(it_keeps_its_pace_on_slopes_and_does_not_launch),
                                       ON_ANY_GROUND(it_stands_still_on_its_steepest_slope),
                                       ON_ANY_GROUND(it_slides_down_a_steeper_slope_and_cannot_climb_it),
                                       ON_ANY_GROUND(it_falls_from_a_ledge_on_the_exact_arc),
                                       ON_ANY_GROUND(a_drop_deeper_than_snap_is_a_fall),
                                       ON_ANY_GROUND(it_can_jump_out_of_a_ditch),
                                       ON_ANY_GROUND(friction_slows_a_dash_and_leaves_the_walk),
                                       ON_BOXES(it_crouches_under_a_beam),
                                       ON_BOXES(standing_up_does_not_take_it_through_a_roof),
                                       ON_BOXES(it_slides_along_walls_and_out_of_a_sharp_corner),
                                       ONCE(it_follows_gravity_round_a_planet),
                                       ONCE(without_gravity_it_walks_any_way)};
    return RUN_TESTS(tests, argc, argv);
}
