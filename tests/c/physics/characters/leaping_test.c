/// Characters in the air: jumps, ceilings, corners, walls and one-way floors.
#include "heroes.h"

static void jump(LobBody hero, double speed) {
    assert_true(lob_character_jump(hero, speed, NULL));
}

static void a_jump_flies_the_exact_arc(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {30, 0});
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 3);
    jump(hero, 7.7);
    assert_false(lob_character_state(hero).can_jump);
    run(stage->world, 0.5, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(1.5, half_height + 7.7 / 2 - gravity / 8, 0), 1e-7);
    assert_vec3_near(velocity_of(hero), lob_vec3(3, 7.7 - gravity / 2, 0), 1e-9);
    assert_near(lob_character_state(hero).air_time, 0.5, 1e-9);
    Hits hits = run(stage->world, 0.5, stage->rate);
    assert_int_equal(hits.count, 1);
    assert_near(hits.first[0].time, 0.5 + 2 * 7.7 / gravity, 1e-6);
    assert_near(hits.first[0].speed, 7.7, 1e-4);
    assert_vec3_near(position_of(hero), lob_vec3(3, half_height, 0), 1e-6);
}

static void a_jump_in_the_air_sets_the_speed(const Stage *stage) {
    LobBody hero = add_hero(stage, 0, 0);
    SET_BODY(hero, material.drag, 2);
    walk_at(hero, 3);
    run(stage->world, 0.5, stage->rate);
    double start = position_of(hero).y, terminal = gravity / 2;
    jump(hero, 6);
    run(stage->world, 1, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(4.5, start + (6 + terminal) * (1 - exp(-2)) / 2 - terminal, 0), 1e-9);
}

static void a_ceiling_ends_the_rise(const Stage *stage) {
    add_floor(stage->world);
    add_block(stage, -5, 2.8, 5, 3);
    LobBody hero = add_standing_hero(stage, 0, 0);
    jump(hero, 9);
    double bump = (9 - sqrt(81 - 2 * gravity)) / gravity;
    for (int i = 1; i <= stage->rate / 3; i++) {
        tick(stage);
        assert_near(lob_character_state(hero).ceiling.y, i == ceil(bump * stage->rate) ? -1 : 0, 1e-9);
    }
    assert_near(feet_of(hero), 1 - gravity * pow(1.0 / 3 - bump, 2) / 2, 1e-5);
}

static void a_clipped_corner_is_passed(const Stage *stage) {
    add_floor(stage->world);
    add_block(stage, 0.1, 2.5, 5, 9);
    LobBody hero = add_standing_hero(stage, 0, 0);
    SET_HERO(hero, corner, 0.21);
    jump(hero, 10);
    assert_int_equal(run(stage->world, 0.5, stage->rate).count, 0);
    assert_vec3_near(position_of(hero), lob_vec3(-0.2, half_height + 2.5, 0), 1e-5);
    SET_BODY(hero, position, lob_vec3(0.02, half_height, 0));
    jump(hero, 10);
    assert_true(run(stage->world, 0.2, stage->rate).count > 0);
    assert_true(feet_of(hero) < 1.2);
}

/// By small steps of the rule: it walks as far as it can without entering the corner at (0.3, 2).
static double reach_over_the_top(bool is_box) {
    double x = 0, h = 1e-6;
    for (int i = 1; i <= 500000; i++) {
        double feet = 11 * i * h - gravity * pow(i * h, 2) / 2, over = fmax(feet + half_width - 2, 0);
        double most = feet >= 2 ? INFINITY : is_box ? 0 : half_width - sqrt(half_width * half_width - over * over);
        x = fmin(x + 5 * h, most);
    }
    return x;
}

static void it_jumps_up_a_wall_and_over_the_top(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {0.3, 0}, {0.3, 2}, {30, 2});
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 5);
    jump(hero, 11);
    run(stage->world, 0.5, stage->rate);
    assert_near(feet_of(hero), 3, 1e-6);
    assert_near(position_of(hero).x, reach_over_the_top(stage->is_box), stage->is_box ? 1e-3 : 3e-3);
}

static void a_wall_slide_and_a_wall_jump_are_writes_to_velocity(const Stage *stage) {
    add_block(stage, 0.3, -50, 1, 50);
    LobBody hero = add_hero(stage, 0, 0);
    walk_at(hero, 7);
    run(stage->world, 0.5, stage->rate);
    assert_near(feet_of(hero), -gravity / 8, 1e-9);
    assert_vec3_near(lob_character_state(hero).wall, lob_vec3(-1, 0, 0), 1e-9);
    SET_BODY(hero, velocity.y, -2);
    walk_at(hero, 0);
    assert_vec3_near(velocity_of(hero), lob_vec3(0, -2, 0), 1e-9);
    walk_at(hero, 7);
    SET_BODY(hero, velocity, lob_vec3(-6, 5, 0));
    run(stage->world, 0.5, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(-3, half_height + 2.5 - gravity / 4, 0), 1e-9);
}

static void it_jumps_up_through_one_way_floors_and_drops_through_one(const Stage *stage) {
    add_floor(stage->world);
    LobCollider floors[2];
    for (int i = 0; i < 2; i++) {
        floors[i] = add_block(stage, -5, 0.9 + i, 5, 1 + i);
        SET_COLLIDER(floors[i], one_way, up);
    }
    LobBody hero = add_standing_hero(stage, 0, 0);
    assert_true(lob_character_drop(hero, NULL) && lob_body_ground(hero, NULL));
    jump(hero, 10);
    run(stage->world, 0.5, stage->rate);
    assert_near(feet_of(hero), 2.5, 1e-7);
    for (int i = 1; i >= 0; i--) {
        run(stage->world, 1, stage->rate);
        assert_true(stands_on(hero, floors[i].id, false));
        assert_near(feet_of(hero), 1 + i, 1e-6);
        assert_true(lob_character_drop(hero, NULL));
        assert_false(lob_character_state(hero).can_jump);
    }
}

static void placed_with_its_legs_in_a_one_way_floor_it_stands_on_that(const Stage *stage) {
    LobCollider floor = add_block(stage, -5, -1, 5, 0);
    SET_COLLIDER(floor, one_way, up);
    assert_near(feet_of(add_standing_hero(stage, 0, -0.4)), 0, 1e-6);
}

static void it_drops_through_a_one_way_slope_that_it_walks_down(const Stage *stage) {
    LobShape plank = {LOB_SHAPE_BOX, .box = {zero, {60, 0.2, 8}, lob_quat_axis_angle(z_axis, -0.3)}};
    LobCollider slope = add_shape(stage->world, plank);
    SET_COLLIDER(slope, one_way, up);
    LobBody hero = add_standing_hero(stage, 0, 0.3);
    walk_at(hero, 5);
    run(stage->world, 0.5, stage->rate);
    assert_true(lob_body_ground(hero, NULL) && lob_character_drop(hero, NULL));
    assert_int_equal(ticks_in_air(stage, hero, 1), stage->rate);
}

static void a_jump_that_falls_short_of_a_ledge_ends_at_its_foot(const Stage *stage) {
    add_floor(stage->world);
    add_block(stage, 1, 0, 5, 0.55);
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 3);
    run(stage->world, 0.5, stage->rate);
    jump(hero, sqrt(2 * gravity * 0.34));
    run(stage->world, 2, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(0.7, half_height, 0), 1e-4);
}

static void respawned_with_no_velocity_it_keeps_only_its_walk(const Stage *stage) {
    LobCollider belt = add_block(stage, -50, -1, 50, 0);
    SET_COLLIDER(belt, velocity.x, 2);
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 5);
    tick(stage);
    SET_BODY(hero, velocity, zero);
    SET_BODY(hero, position, lob_vec3(0, 30, 0));
    walk_at(hero, 1);
    run(stage->world, 1, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(1, 30 - gravity / 2, 0), 1e-9);
}

static void a_bouncy_character_bounces(const Stage *stage) {
    add_floor(stage->world);
    LobBody hero = add_hero(stage, 0, 2.5);
    SET_BODY(hero, material.bounce, 0.5);
    run(stage->world, 0.75, stage->rate);
    assert_near(feet_of(hero), 2.5 / 4, 1e-5);
    run(stage->world, 2, stage->rate);
    assert_true(lob_body_resting(hero));
}

static void a_forecast_walks_and_jumps_as_the_character_will(const Stage *stage) {
    ADD_PROFILE(stage, {-5, 0}, {4, 0}, {4, 0.2}, {6, 1}, {30, 1});
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 4);
    jump(hero, 5);
    LobBodyDef def = lob_body_get(hero);
    LobForecast forecast;
    assert_true(lob_world_forecast(stage->world, NULL, &def, hero, &forecast, NULL));
    step(forecast.world, 2);
    LobVec3 end = position_of(forecast.body);
    lob_world_destroy(forecast.world);
    assert_vec3_near(end, lob_vec3(8, 1 + half_height, 0), 1e-4);
}

static void it_senses_what_it_passes(const Stage *stage) {
    add_floor(stage->world);
    LobCollider sensor = add_block(stage, 2, 0, 2.01, 3);
    SET_COLLIDER(sensor, sensor, true);
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 50);
    Hits hits = run(stage->world, 0.5, stage->rate);
    assert_int_equal(hits.count, 1);
    assert_near(hits.first[0].time, 0.5 + 1.7 / 50, 1e-6);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ON_ANY_GROUND(a_jump_flies_the_exact_arc),
                                       ON_BOXES(a_jump_in_the_air_sets_the_speed),
                                       ON_BOXES(a_ceiling_ends_the_rise),
                                       ON_BOXES(a_clipped_corner_is_passed),
                                       ON_ANY_GROUND(it_jumps_up_a_wall_and_over_the_top),
                                       ON_BOXES(a_wall_slide_and_a_wall_jump_are_writes_to_velocity),
                                       ON_BOXES(it_jumps_up_through_one_way_floors_and_drops_through_one),
                                       ON_BOXES(placed_with_its_legs_in_a_one_way_floor_it_stands_on_that),
                                       ON_BOXES(it_drops_through_a_one_way_slope_that_it_walks_down),
                                       ON_BOXES(a_jump_that_falls_short_of_a_ledge_ends_at_its_foot),
                                       ON_BOXES(respawned_with_no_velocity_it_keeps_only_its_walk),
                                       ON_BOXES(a_bouncy_character_bounces),
                                       ON_ANY_GROUND(a_forecast_walks_and_jumps_as_the_character_will),
                                       ON_BOXES(it_senses_what_it_passes)};
    return RUN_TESTS(tests, argc, argv);
}
