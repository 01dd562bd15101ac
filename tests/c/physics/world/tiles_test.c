/// Bodies and particles on tile maps.
#include "../levels.h"

/// Straight surfaces made of tiles. A slide starts at `start`, and has the solid on its right if `side` is 1.
static const struct {
    const char *map;
    LobVec3 start, along;
    double side;
    LobVec3 gravity;
} tracks[] = {{"######|######|", {0.7, 2}, {1, 0}, 1, {0, -10}},
              {"#=#-=#|", {5.3, 1}, {-1, 0}, -1, {0, -10}},
              {"#|#|=|#|#|#|", {1, 5.3}, {0, -1}, 1, {-10, 0}},
              {"   /|  /#| /##|/###|", {0.5, 0.5}, {1, 1}, 1, {0, -10}},
              {"L    |#L   |##L  |###L |####L|", {0.5, 4.5}, {1, -1}, 1, {0, -10}},
              {"    _^|  _^##|_^####|", {0.6, 0.3}, {2, 1}, 1, {0, -10}}};

/// A ball that turns rolls, and the rest slide against friction.
static void a_slide_does_not_feel_the_seams(const Variant *variant) {
    const double speed = 8, seconds = 0.4, friction = variant->form == AS_TURNING_BALL ? 1 : 0.1;
    LobVec3 along = lob_vec3_normalized(tracks[variant->choice].along), gravity = tracks[variant->choice].gravity;
    LobVec3 normal = lob_vec3_scale(lob_vec3_cross(z_axis, along), tracks[variant->choice].side);
    LobWorld *world = world_of(gravity, variant->flat);
    add_level(world, tracks[variant->choice].map);

    LobBodyDef def = form_at(variant, zero, lob_vec3_scale(along, speed));
    double reach = variant->form == AS_BOX ? reach_along(&def, normal) : reach_of(variant);
    def.position = lob_vec3_add_scaled(tracks[variant->choice].start, normal, reach);
    def.rotation = lob_quat_between(up, normal);
    def.material.friction = friction;
    double acceleration = lob_vec3_dot(gravity, along) + friction * lob_vec3_dot(gravity, normal);
    if (variant->form == AS_TURNING_BALL) {
        def.spin = lob_vec3_scale(lob_vec3_cross(normal, along), speed / def.radius);
        acceleration = 5 * lob_vec3_dot(gravity, along) / 7;
    }
    Subject subject = add_form(world, variant, def);
    assert_int_equal(run(world, seconds, variant->rate).count, 0);
    assert_vec3_near(flight_of(subject).position,
                     lob_vec3_add_scaled(def.position, along, (speed + acceleration * seconds / 2) * seconds),
                     tolerance_for(variant, 5e-3));
}

/// The cases land with the middle, and with each edge of a box, on the seam at x = 2.
static void a_bounce_on_a_seam_is_one_level_hit(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_level(world, "##=#|####|");
    LobBodyDef def = form_at(variant, lob_vec3(0.75 + 0.25 * variant->choice, 3, 0), lob_vec3(4, -4, 0));
    def.material.bounce = 1;
    Subject subject = add_form(world, variant, def);
    Hits hits = run(world, 0.5, variant->rate);
    assert_int_equal(hits.count, 1);
    assert_vec3_near(hits.first[0].normal, up, 1e-6);
    assert_vec3_near(flight_of(subject).velocity, lob_vec3(4, 4, 0), 1e-6);
}

static void a_shot_into_a_corner_does_not_slip_between_tiles(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_level(world, "#  |#  | ##|");
    LobBodyDef def = form_at(variant, zero, lob_vec3(-100, -100, 0));
    def.position = lob_vec3(2.5, 2.5, 0);
    Subject subject = add_form(world, variant, def);
    run(world, 0.1, variant->rate);
    LobVec3 place = flight_of(subject).position;
    assert_at_most(1 + reach_of(variant) - 1e-2, place.x);
    assert_at_most(1 + reach_of(variant) - 1e-2, place.y);
}

/// The solver may leave a body a little way into a tile, but its centre stays well clear.
static void nothing_thrown_about_a_random_map_ends_in_a_tile(Trial *trial) {
    LobWorld *world = world_of(lob_vec3(0, -10, 0), true);
    LobTiles *tiles = add_tiles(world, random_tiles(trial, zero, 1, 4));
    Subject subjects[3 * FORM_COUNT];
    for (size_t i = 0; i < COUNT(subjects); i++) {
        Variant variant = {(Form)(i % FORM_COUNT)};
        LobBodyDef def = form_at(&variant, zero, random_point(&trial->random, 30));
        size_t column = 1 + i, row = 1 + lob_random_up_to(&trial->random, 29);
        assert_true(lob_tiles_put(tiles, column, row, ' ', NULL));
        def.position = lob_tiles_center(tiles, column, row);
        def.spin = random_point(&trial->random, 10);
        def.material.bounce = i % 3 * 0.4;
        def.material.friction = between(trial, 0, 0.5);
        def.filter = (LobFilter){1, true, 1};
        subjects[i] = add_form(world, &variant, def);
    }
    for (int tick = 0; tick < 2 * trial->rate; tick++) {
        step(world, 1 / trial->rate);
        for (size_t i = 0; i < COUNT(subjects); i++) {
            LobVec3 place = flight_of(subjects[i]).position;
            LobOverlap core = {sphere_shape(place, i % FORM_COUNT == AS_POINT ? 0 : 0.15), .filter = {0, true, 1}};
            assert_true(place.x > 1 && place.x < 47 && place.y > 1 && place.y < 31);
            assert_int_equal(count_overlaps(world, core), 0);
        }
    }
}

static void each_sign_is_one_collider(const Variant *variant) {
    static const char row[] = "#=-#|";
    LobWorld *world = world_for(variant, 10);
    add_level(world, row);
    LobBody body = add_body(world, form_at(variant, lob_vec3(0.5 + variant->choice, 1.2, 0), zero));
    LobCollider under = collider_for(world, row[variant->choice]);
    Hits hits = run(world, 0.3, variant->rate);
    assert_true(impacts_in(hits, variant) == 1 && same_id(hits.first[0].other.collider.id, under.id) &&
                stands_on(body, under.id, false));
}

static void a_body_across_two_tiles_touches_one_collider(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_level(world, "##|");
    LobBody body = add_body(world, form_at(variant, lob_vec3(1, 1.2, 0), zero));
    assert_int_equal(impacts_in(run(world, 0.3, variant->rate), variant), 1);
    assert_int_equal(lob_body_contacts(body, NULL, 0), 1);
}

static void a_tile_has_a_depth_unless_the_world_is_flat(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_level(world, "#|");
    Subject on = add_form_at(world, variant, lob_vec3(0.5, 1, tile_depth / 2 - 0.3), zero);
    run(world, 0.1, variant->rate);
    assert_near(feet_of(on, variant).y, 1, tolerance_for(variant, 1e-3));
    lob_body_remove(on.body);
    Subject beside = add_form_at(world, variant, lob_vec3(0.5, 1, tile_depth / 2 + 0.3), zero);
    run(world, 0.2, variant->rate);
    assert_near(feet_of(beside, variant).y, variant->flat ? 1 : 0.8, tolerance_for(variant, 1e-3));
}

static void digging_wakes_only_what_rested_there(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    LobTiles *tiles = add_level(world, "#########|#########|");
    Subject near = add_form_at(world, variant, lob_vec3(1.5, 2, 0), zero);
    Subject far = add_form_at(world, variant, lob_vec3(7.5, 2, 0), zero);
    run(world, 0.5, variant->rate);
    assert_true(is_resting(near) && is_resting(far));
    assert_true(lob_tiles_put(tiles, 1, 0, ' ', NULL));
    assert_false(lob_body_ground(near.body, &(LobOther){0}));
    run(world, 0.2, variant->rate);
    assert_near(feet_of(near, variant).y, 1.8, tolerance_for(variant, 1e-3));
    assert_true(is_resting(far));
    run(world, 0.3, variant->rate);
    assert_near(feet_of(near, variant).y, 1, tolerance_for(variant, 1e-3));
}

/// The sign is new to the map, and is put far from any other tile.
static void a_tile_put_in_the_way_stops_a_flight(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    LobTiles *tiles = add_level(world, " | | | | | | | |#|");
    Subject subject = add_form_at(world, variant, lob_vec3(0.5, 2, 0), lob_vec3(0, 10, 0));
    run(world, 0.1, variant->rate);
    assert_true(lob_tiles_put(tiles, 0, 1, '=', NULL));
    assert_int_equal(impacts_in(run(world, 0.5, variant->rate), variant), 1);
    assert_near(feet_of(subject, variant).y, 7 - 2 * reach_of(variant), tolerance_for(variant, 5e-3));
}

static void a_tile_put_on_a_sleeper_lifts_it_out(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    LobTiles *tiles = add_level(world, "   |   |");
    add_shape(world, plane_shape(lob_vec3(0, 0.9, 0), up));
    Subject subject = add_form_at(world, variant, lob_vec3(1.5, 0.9, 0), zero);
    run(world, 0.5, variant->rate);
    assert_true(lob_tiles_put(tiles, 1, 1, '#', NULL));
    run(world, 0.5, variant->rate);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(1.5, 1, 0), 1e-3);
}

static void colliders_follow_a_map_that_is_resized_and_moved(const Variant *variant) {
    static const uint32_t wider[] = {' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', '#'};
    LobWorld *world = world_for(variant, 10);
    LobTiles *tiles = add_level(world, "#|");
    Subject subject = add_form_at(world, variant, lob_vec3(0.5, 1, 0), zero);
    run(world, 0.5, variant->rate);
    assert_true(lob_tiles_set(tiles, &(LobTilesDef){{-4, -0.8, 0}, 1, 5, 2, wider}, NULL));
    Hits hits = run(world, 0.5, variant->rate);
    assert_int_equal(impacts_in(hits, variant), 1);
    assert_near(hits.first[0].time, 0.9, tolerance_for(variant, 1.0 / 240));
    assert_vec3_near(feet_of(subject, variant), lob_vec3(0.5, 0.2, 0), tolerance_for(variant, 1e-3));
}

static void a_moving_map_carries_what_stands_on_it(const Variant *variant) {
    const LobVec3 velocity = {20, 3, 0};
    LobWorld *world = world_for(variant, 10);
    add_level(world, "####|");
    SET_COLLIDER(collider_for(world, '#'), velocity, velocity);
    Subject subject = add_form_at(world, variant, lob_vec3(0.5, 1.2, 0), lob_vec3_add_scaled(velocity, x_axis, 6));
    assert_int_equal(impacts_in(run(world, 0.5, variant->rate), variant), 1);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(13.5, 2.5, 0), tolerance_for(variant, 5e-3));
}

/// A quarter turn makes the map's left column a floor, with its top at y = 1 from x = 6 to 10.
static void a_map_turns_with_its_collider(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_level(world, "# |# |# |# |");
    SET_COLLIDER(collider_for(world, '#'), rotation, lob_quat_axis_angle(z_axis, LOB_PI / 2));
    SET_COLLIDER(collider_for(world, '#'), position, lob_vec3(10, 0, 0));
    Subject subject = add_form_at(world, variant, lob_vec3(6.5, 1.2, 0), lob_vec3(6, 0, 0));
    assert_int_equal(impacts_in(run(world, 0.5, variant->rate), variant), 1);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(9.5, 1, 0), tolerance_for(variant, 5e-3));
}

/// The map's underside lies along its X axis, and sweeps down on to a ball 5 m out.
static void a_spinning_map_strikes_a_ball(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_level(world, "######|");
    SET_COLLIDER(collider_for(world, '#'), spin, lob_vec3(0, 0, -1));
    add_body(world, body_of(SPHERE, 0.25, lob_vec3(4, -3, 0), zero));
    Hits hits = run(world, 0.62, variant->rate);
    assert_true(hits.count > 0);
    assert_near(hits.first[0].time, atan2(3, 4) - asin(0.25 / 5), 1.0 / 240);
}

static void a_sensor_of_tiles_reports_each_tile_once(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    LobTiles *tiles = add_level(world, "#|#| | |#|#|#|");
    LobCollider water = collider_for(world, '#');
    SET_COLLIDER(water, sensor, true);
    LobBodyDef def = form_at(variant, lob_vec3(0.5, 8, 0), lob_vec3(0, -10, 0));
    LobBody body = add_body(world, def);
    Hits hits = run(world, 0.675, variant->rate);
    const size_t rows[] = {0, 1, 4, 5};
    assert_int_equal(hits.count, COUNT(rows));
    for (size_t i = 0; i < COUNT(rows); i++) {
        assert_int_equal(hits.first[i].row, rows[i]);
        assert_near(hits.first[i].time, 0.1 * (double)(rows[i] + 1), tolerance_for(variant, 1.0 / 240));
    }
    SET_BODY(body, velocity, zero);
    run(world, 0.1, variant->rate);
    assert_int_equal(lob_collider_bodies(water, NULL, 0), 1);
    assert_true(lob_tiles_put(tiles, 0, 5, ' ', NULL));
    run(world, 0.1, variant->rate);
    assert_int_equal(lob_collider_bodies(water, NULL, 0), 0);
}

/// Each has a flat or round top 0.3 above its cell's centre, but for the last, which reaches into other cells.
static void a_tile_may_have_a_shape_of_its_own(const Variant *variant) {
    const LobShape shapes[] = {sphere_shape(zero, 0.3), capsule_shape(lob_vec3(0, 0, -1), z_axis, 0.3),
                               box_shape(lob_vec3(0, 0.2, 0), lob_vec3(0.6, 0.2, 1)),
                               box_shape(lob_vec3(0, 2, 0), lob_vec3(5, 0.6, 1))};
    LobVec3 top = variant->choice == 3 ? lob_vec3(3.7, 2.8, 0) : lob_vec3(1.5, 0.8, 0);
    LobWorld *world = world_for(variant, 0);
    LobTiles *tiles = tiles_of(" o |");
    add_collider(world, tile_collider(tiles, 'o', shapes[variant->choice]));
    lob_tiles_release(tiles);
    assert_near(cast_ray(world, cast_from(lob_vec3_add(top, up), down)).distance, 1, 1e-9);
    add_form_at(world, variant, lob_vec3_add(top, up), lob_vec3(0, -4, 0));
    Hits hits = run(world, 0.3, variant->rate);
    assert_true(hits.count > 0);
    assert_near(hits.first[0].time, 0.25, tolerance_for(variant, 1.0 / 240));
}

static void a_forecast_bounces_off_tiles(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_level(world, "=    |=    |=   /|");
    LobBodyDef def = body_of(POINT, 0, lob_vec3(4.5, 2.5, 0), lob_vec3(0, -10, 0));
    def.material.bounce = 1;
    LobForecast forecast = forecast_of(add_body(world, def));
    Hits hits = run(forecast.world, 0.6, variant->rate);
    assert_int_equal(hits.count, 2);
    assert_true(same_id(lob_forecast_collider(hits.first[0].other.collider).id, collider_for(world, '/').id));
    assert_true(same_id(lob_forecast_collider(hits.first[1].other.collider).id, collider_for(world, '=').id));
    assert_vec3_near(position_of(forecast.body), lob_vec3(1.5, 0.5, 0), 1e-8);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {VARIED_OVER(a_slide_does_not_feel_the_seams, ANY_FORM, COUNT(tracks)),
                                       VARIED_OVER(a_bounce_on_a_seam_is_one_level_hit, (1 << AS_TURNING_BOX) - 1, 3),
                                       VARIED(a_shot_into_a_corner_does_not_slip_between_tiles, ANY_FORM),
                                       SEEDED(nothing_thrown_about_a_random_map_ends_in_a_tile, 3),
                                       VARIED_OVER(each_sign_is_one_collider, ANY_BODY, 4),
                                       VARIED(a_body_across_two_tiles_touches_one_collider, ANY_BODY),
                                       VARIED(a_tile_has_a_depth_unless_the_world_is_flat, ANY_FORM),
                                       VARIED(digging_wakes_only_what_rested_there, ANY_FORM),
                                       VARIED(a_tile_put_in_the_way_stops_a_flight, ANY_FORM),
                                       VARIED(a_tile_put_on_a_sleeper_lifts_it_out, ANY_FORM),
                                       VARIED(colliders_follow_a_map_that_is_resized_and_moved, ANY_FORM),
                                       VARIED(a_moving_map_carries_what_stands_on_it, ANY_FORM),
                                       VARIED(a_map_turns_with_its_collider, ANY_FORM),
                                       VARIED(a_spinning_map_strikes_a_ball, 1 << AS_BALL),
                                       VARIED(a_sensor_of_tiles_reports_each_tile_once, ANY_BODY),
                                       VARIED_OVER(a_tile_may_have_a_shape_of_its_own, ANY_FORM, 4),
                                       VARIED(a_forecast_bounces_off_tiles, 1 << AS_POINT)};
    return RUN_TESTS(tests, argc, argv);
}
