/// Rays, neighbours, contacts, sensors and forecasts, with turned, compound and hull bodies.
#include "../turning.h"

/// Casts straight down from a height of 10. Returns the distance, or -1 for a miss.
static double depth_at(LobWorld *world, double x, double z, double radius, LobCastHit *hit) {
    return lob_world_raycast(world, &(LobCast){{{x, 10, z}, {0, -1, 0}, INFINITY}, radius}, hit) ? hit->distance : -1;
}

/// Two balls of radius 0.5, at 2 m to each side along the body's Z. It is turned to lie along X.
static LobBody add_dumbbell(LobWorld *world, LobVec3 position) {
    LobBodyDef def = turning_body(position);
    def.rotation = lob_quat_axis_angle(up, LOB_PI / 2);
    const LobShape balls[] = {sphere_shape(lob_vec3(0, 0, -2), 0.5), sphere_shape(lob_vec3(0, 0, 2), 0.5)};
    return add_shaped(world, def, balls, 2);
}

static void a_box_is_found_as_it_lies(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobBodyDef def = turning_cube(zero, 2);
    def.rotation = lob_quat_axis_angle(z_axis, LOB_PI / 4);
    LobBody box = add_body(world, def);
    LobCastHit hit;
    assert_near(depth_at(world, 1.2, 0, 0, &hit), 11.2 - sqrt(2), 1e-8);
    assert_true(same_id(hit.other.body.id, box.id));
    assert_vec3_near(hit.normal, lob_vec3(sqrt(0.5), sqrt(0.5), 0), 1e-8);
    assert_near(depth_at(world, 0, 0, 0.5, &hit), 9.5 - sqrt(2), 1e-6);
    assert_int_equal(lob_world_near(world, lob_vec3(2, 0, 0), 0.59, NULL, 0), 1);
    assert_int_equal(lob_world_near(world, lob_vec3(2, 0, 0), 0.58, NULL, 0), 0);
    SET_BODY(box, turns, false);
    assert_near(depth_at(world, 1.2, 0, 0, &hit), -1, 0);
    assert_near(depth_at(world, 0.9, 0, 0, &hit), 9, 1e-8);
}

static void a_compound_is_found_only_by_its_parts(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobBody body = add_dumbbell(world, zero);
    LobCastHit hit;
    assert_near(depth_at(world, 0, 0, 0, &hit), -1, 0);
    assert_near(depth_at(world, 2.3, 0, 0, &hit), 9.6, 1e-8);
    assert_near(depth_at(world, -2, 0, 0.25, &hit), 9.25, 1e-8);
    assert_int_equal(lob_world_near(world, zero, 1.49, NULL, 0), 0);
    assert_int_equal(lob_world_near(world, zero, 1.51, NULL, 0), 1);
    SET_BODY(body, spin.y, LOB_PI / 2);
    step(world, 1);
    assert_near(depth_at(world, 2, 0, 0, &hit), -1, 0);
    assert_near(depth_at(world, 0, 2, 0, &hit), 9.5, 1e-8);
}

/// Turned, the hull is |x| / 2 + |y| + |z| / 3 <= 1.
static void a_hull_is_found_as_a_body_and_as_a_collider(void **state) {
    (void)state;
    for (int as_body = 0; as_body < 2; as_body++) {
        LobWorld *world = new_world(0);
        LobColliderDef collider = collider_of(octahedron_shape(lob_vec3(1, 2, 3)));
        LobBodyDef def = turning_body(zero);
        def.rotation = collider.rotation = lob_quat_axis_angle(z_axis, LOB_PI / 2);
        if (as_body) add_shaped(world, def, &collider.shape, 1);
        else add_collider(world, collider);
        LobCastHit hit;
        assert_near(depth_at(world, 1, 0.75, 0, &hit), 9.75, 1e-8);
        assert_vec3_near(hit.normal, lob_vec3(3.0 / 7, 6.0 / 7, 2.0 / 7), 1e-8);
        assert_near(depth_at(world, 1, 0.75, 0.06, &hit), 9.68, 1e-6);
        assert_near(depth_at(world, 1.5, 1, 0, &hit), -1, 0);
        assert_int_equal(lob_world_near(world, lob_vec3(0, 2, 0), 1.01, NULL, 0), as_body);
        assert_int_equal(lob_world_near(world, lob_vec3(0, 2, 0), 0.99, NULL, 0), 0);
    }
}

static void contacts_name_each_support_once(Trial *trial) {
    LobWorld *world = new_world(10);
    LobCollider left = add_shape(world, box_shape(lob_vec3(-2, -0.5, 0), lob_vec3(1, 1, 1)));
    LobCollider floor = add_shape(world, plane_shape(lob_vec3(0, -1, 0), up));
    LobBody right = add_body(world, turning_cube(lob_vec3(2, -0.5, 0), 1));
    LobBody dumbbell = add_dumbbell(world, lob_vec3(0, 0.5, 0));
    run(world, 1, trial->rate);
    LobContact contacts[4];
    assert_int_equal(lob_body_contacts(dumbbell, contacts, 4), 2);
    for (int i = 0; i < 2; i++) {
        bool is_left = same_id(contacts[i].other.collider.id, left.id);
        assert_true(is_left || same_id(contacts[i].other.body.id, right.id));
        assert_vec3_near(contacts[i].point, lob_vec3(is_left ? -2 : 2, 0, 0), 0.01);
        assert_vec3_near(contacts[i].normal, up, 1e-3);
    }
    assert_int_equal(lob_body_contacts(right, NULL, 0), 2);
    assert_true(stands_on(right, floor.id, false));
}

static void a_hull_touches_by_its_corner(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    add_floor(world);
    LobShape hull = octahedron_shape(lob_vec3(2, 1, 1));
    LobBodyDef def = turning_body(lob_vec3(3, 2, 0));
    def.rotation = lob_quat_axis_angle(z_axis, LOB_PI / 2);
    LobBody body = add_shaped(world, def, &hull, 1);
    LobContact contact;
    assert_int_equal(lob_body_contacts(body, &contact, 1), 1);
    assert_vec3_near(contact.point, lob_vec3(3, 0, 0), 1e-6);
    SET_BODY(body, rotation, lob_quat_identity());
    assert_int_equal(lob_body_contacts(body, NULL, 0), 0);
}

static LobCollider add_sensor(LobWorld *world, LobShape shape) {
    LobColliderDef def = collider_of(shape);
    def.sensor = true;
    return add_collider(world, def);
}

/// Each body reaches 2 m along X. Turning, its tip crosses y = 1 at 30 degrees, and leaves at 150.
static void a_sensor_notices_a_tip_that_turns_into_it(Trial *trial) {
    for (int i = 0; i < 3; i++) {
        LobWorld *world = new_world(0);
        LobCollider sensor = add_sensor(world, box_shape(lob_vec3(0, i ? 3.1 : 3, 0), lob_vec3(9, 4, 9)));
        LobVec3 tip = {2, 0, 0}, back = {-2, 0, 0};
        LobShape shapes[] = {i == 0   ? octahedron_shape(lob_vec3(2, 0.2, 0.2))
                             : i == 1 ? capsule_shape(back, tip, 0.1)
                                      : sphere_shape(tip, 0.1),
                             sphere_shape(back, 0.1)};
        LobBodyDef def = turning_body(zero);
        def.spin.z = 1;
        add_shaped(world, def, shapes, i == 2 ? 2 : 1);
        Hits hits = run(world, 1.5, trial->rate);
        assert_int_equal(hits.count, 1);
        assert_near(hits.first[0].time, LOB_PI / 6, 1.0 / 60);
        assert_int_equal(lob_collider_bodies(sensor, NULL, 0), 1);
        assert_int_equal(run(world, 1.5, trial->rate).count, 0);
        assert_int_equal(lob_collider_bodies(sensor, NULL, 0), 0);
    }
}

static void a_small_sensor_passes_between_a_compounds_parts(Trial *trial) {
    LobWorld *world = new_world(0);
    add_sensor(world, sphere_shape(zero, 1));
    LobCollider struck = add_sensor(world, octahedron_shape(lob_vec3(0.2, 0.2, 0.2)));
    SET_COLLIDER(struck, position.x, 2);
    SET_BODY(add_dumbbell(world, lob_vec3(0, 5, 0)), velocity.y, -200);
    Hits hits = run(world, 0.1, trial->rate);
    assert_int_equal(hits.count, 1);
    assert_true(same_id(hits.first[0].other.collider.id, struck.id));
}

static void a_spinning_sensor_sweeps_over_a_body(Trial *trial) {
    LobWorld *world = new_world(0);
    SET_COLLIDER(add_sensor(world, box_shape(x_axis, lob_vec3(2, 0.2, 1))), spin.z, 1);
    add_body(world, body_of(SPHERE, 0.1, lob_vec3(-0.2, 1.5, 0), zero));
    Hits hits = run(world, 3, trial->rate);
    assert_int_equal(hits.count, 1);
    assert_near(hits.first[0].time, LOB_PI / 2, 1.0 / 60);
}

/// At 60 Hz, a step and a forecast are cut into the same slices.
static void a_forecast_of_a_turning_body_is_what_then_happens(Trial *trial) {
    for (Build build = 0; build < BUILD_COUNT; build++) {
        LobWorld *world = new_world(10);
        LobCollider floor = add_floor(world);
        LobBodyDef def = turning_body(lob_vec3(0, 3, 0));
        def.velocity = random_point(&trial->random, 2);
        def.spin = random_point(&trial->random, 6);
        def.magnus = 0.02;
        def.material.bounce = 0.5;
        LobBody body = add_built(world, trial, def, build, 0.5);
        run(world, 0.1, 60);
        def = lob_body_get(body);
        LobForecast forecast;
        assert_true(lob_world_forecast(world, NULL, &def, body, &forecast, NULL));
        rig.worlds[rig.world_count++] = forecast.world;
        Hits told = run(forecast.world, 1, 0), seen = run(world, 1, 60);
        assert_true(told.count > 0 && told.count == seen.count);
        assert_true(same_id(lob_forecast_collider(told.first[0].other.collider).id, floor.id));
        assert_near(told.first[0].time, seen.first[0].time, 1e-6);
        assert_vec3_near(position_of(forecast.body), position_of(body), 1e-6);
        assert_turn_near(rotation_of(forecast.body), rotation_of(body), 1e-6);
        while (rig.world_count > 0) lob_world_destroy(rig.worlds[--rig.world_count]);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ONCE(a_box_is_found_as_it_lies),
                                       ONCE(a_compound_is_found_only_by_its_parts),
                                       ONCE(a_hull_is_found_as_a_body_and_as_a_collider),
                                       AT_RATES(contacts_name_each_support_once, 1 << BOX),
                                       ONCE(a_hull_touches_by_its_corner),
                                       AT_RATES(a_sensor_notices_a_tip_that_turns_into_it, 1 << BOX),
                                       AT_RATES(a_small_sensor_passes_between_a_compounds_parts, BALLS),
                                       AT_RATES(a_spinning_sensor_sweeps_over_a_body, BALLS),
                                       SEEDED(a_forecast_of_a_turning_body_is_what_then_happens, 6)};
    return RUN_TESTS(tests, argc, argv);
}
