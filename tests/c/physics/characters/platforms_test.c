/// Characters and colliders that move: riding, being pushed, and being crushed.
#include "heroes.h"

static void it_rides_a_platform_along_any_path(const Stage *stage) {
    LobCollider platform = add_block(stage, -3, -1, 3, 0);
    LobBody hero = add_standing_hero(stage, -1, 0);
    walk_at(hero, 1);
    for (int i = 1; i <= 3 * stage->rate; i++) {
        double t = i / stage->rate;
        LobVec3 place = {4 * sin(3 * t), 2 * sin(5 * t), 0};
        assert_true(lob_collider_move_to(platform, place, NULL, NULL));
        assert_int_equal(run(stage->world, 1 / stage->rate, 0).count, 0);
        assert_true(stands_on(hero, platform.id, false));
        assert_vec3_near(position_of(hero), lob_vec3_add(place, lob_vec3(t - 1, half_height, 0)), 1e-6);
    }
}

static void it_rides_a_turntable_without_creeping(const Stage *stage) {
    if (stage->flat) return;
    LobCollider table = add_shape(stage->world, box_shape(lob_vec3(0, -0.5, 0), lob_vec3(8, 1, 8)));
    LobBody hero = add_standing_hero(stage, 3, 0);
    SET_COLLIDER(table, spin, lob_vec3(0, 2, 0));
    assert_int_equal(ticks_in_air(stage, hero, 10), 0);
    assert_vec3_near(position_of(hero), lob_vec3(3 * cos(20), half_height, -3 * sin(20)), 1e-6);
    assert_vec3_near(velocity_of(hero), lob_vec3(-6 * sin(20), 0, -6 * cos(20)), 1e-6);
    assert_turn_near(rotation_of(hero), lob_quat_axis_angle(up, 20), 1e-6);
}

static void it_stays_on_a_plank_that_rocks(const Stage *stage) {
    LobCollider plank = add_block(stage, -4, -0.2, 4, 0);
    LobBody hero = add_standing_hero(stage, -3, 0);
    walk_at(hero, 1.5);
    for (int i = 1; i <= 4 * stage->rate; i++) {
        double angle = 0.5 * sin(3 * i / stage->rate);
        LobQuat tilt = lob_quat_axis_angle(z_axis, angle);
        assert_true(lob_collider_move_to(plank, zero, &tilt, NULL));
        assert_int_equal(ticks_in_air(stage, hero, 1 / stage->rate), 0);
        double reach =
            stage->is_box ? half_height * cos(angle) + half_width * fabs(sin(angle)) : 0.6 * cos(angle) + half_width;
        assert_near(lob_vec3_dot(position_of(hero), lob_quat_rotate(tilt, up)), reach, 1e-6);
    }
}

static void in_the_air_it_keeps_the_velocity_of_its_ground(const Stage *stage) {
    LobCollider lift = add_block(stage, -1, -1, 1, 0);
    LobBody hero = add_standing_hero(stage, 0, 0);
    SET_COLLIDER(lift, velocity, lob_vec3(9, 3, 0));
    run(stage->world, 0.5, stage->rate);
    assert_true(lob_character_jump(hero, 6, NULL));
    run(stage->world, 0.5, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(9, half_height + 3 + 3 - gravity / 8, 0), 1e-6);
    run(stage->world, 0.5, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(13.5, half_height + 4.5, 0), 1e-6);
    assert_vec3_near(velocity_of(hero), lob_vec3(9, 3, 0), 1e-9);
}

static void a_lift_takes_it_up_from_the_floor_and_leaves_it_there(const Stage *stage) {
    add_floor(stage->world);
    LobCollider lift = add_moving(stage->world, block_shape(-1, -2, 1, -1), up);
    LobBody hero = add_standing_hero(stage, 0, 0);
    assert_int_equal(ticks_in_air(stage, hero, 1.5), 0);
    assert_near(feet_of(hero), 1, 1e-6);
    SET_COLLIDER(lift, velocity.y, -1.3);
    assert_int_equal(ticks_in_air(stage, hero, 1.5), 0);
    assert_near(feet_of(hero), 0, 1e-6);
}

static void a_fast_thin_wall_sweeps_it_along(const Stage *stage) {
    add_floor(stage->world);
    LobBody hero = add_standing_hero(stage, 0, 0);
    add_moving(stage->world, block_shape(-5.01, 0, -5, 3), lob_vec3(100, 0, 0));
    walk_at(hero, -3);
    assert_int_equal(run(stage->world, 0.5, stage->rate).count, 1);
    assert_vec3_near(position_of(hero), lob_vec3(45 + half_width, half_height, 0), 1e-6);
    assert_false(lob_character_state(hero).crushed);
}

static void a_press_passes_through_it_and_leaves_it_in_place(const Stage *stage) {
    add_floor(stage->world);
    add_block(stage, 0.3, 0, 2, 5);
    LobBody hero = add_standing_hero(stage, 0, 0);
    const LobShape presses[] = {block_shape(-1, 2.8, 0.3, 3.8), block_shape(-2.3, 0, -1.3, 3)};
    const LobVec3 velocities[] = {{0, -2, 0}, {2, 0, 0}};
    const double ends[] = {1.9, 1.3};
    for (int i = 0; i < 2; i++) {
        add_moving(stage->world, presses[i], velocities[i]);
        for (int k = 1; k <= 2.5 * stage->rate; k++) {
            tick(stage);
            double t = k / stage->rate;
            if (fabs(t - 0.5) > 0.02 && fabs(t - ends[i]) > 0.02)
                assert_int_equal(lob_character_state(hero).crushed, t > 0.5 && t < ends[i]);
            assert_vec3_near(position_of(hero), lob_vec3(0, half_height, 0), 1e-5);
        }
    }
}

static void a_lift_crushes_it_against_a_ceiling(const Stage *stage) {
    add_moving(stage->world, block_shape(-1, -1, 1, 0), up);
    add_block(stage, -5, 3, 5, 4);
    LobBody hero = add_standing_hero(stage, 0, 0);
    run(stage->world, 0.8, stage->rate);
    assert_true(lob_character_state(hero).crushed);
    assert_at_most(position_of(hero).y + half_height, 3 + 1e-6);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ON_BOXES(it_rides_a_platform_along_any_path),
                                       ON_BOXES(it_rides_a_turntable_without_creeping),
                                       ON_BOXES(it_stays_on_a_plank_that_rocks),
                                       ON_BOXES(in_the_air_it_keeps_the_velocity_of_its_ground),
                                       ON_BOXES(a_lift_takes_it_up_from_the_floor_and_leaves_it_there),
                                       ON_BOXES(a_fast_thin_wall_sweeps_it_along),
                                       ON_BOXES(a_press_passes_through_it_and_leaves_it_in_place),
                                       ON_BOXES(a_lift_crushes_it_against_a_ceiling)};
    return RUN_TESTS(tests, argc, argv);
}
