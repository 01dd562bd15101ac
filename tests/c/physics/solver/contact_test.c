/// Lasting contact: sliding, riding, resting and piling up.
#include "../rig.h"

static LobVec3 tilted(double degrees) {
    return lob_vec3(sin(degrees * LOB_PI / 180), cos(degrees * LOB_PI / 180), 0);
}

/// A wide face through the origin, of a plane, a box or a mesh.
static LobShape face_shape(int kind, LobVec3 normal) {
    LobBox box = {lob_vec3_scale(normal, -0.5), {40, 1, 40}, lob_quat_between(up, normal)};
    if (kind == 0) return plane_shape(zero, normal);
    return kind == 1 ? (LobShape){LOB_SHAPE_BOX, .box = box} : box_as_mesh(box);
}

static void friction_stops_a_slide(Trial *trial) {
    for (int kind = 0; kind < 3; kind++) {
        LobWorld *world = new_world(10);
        add_shape(world, face_shape(kind, up));
        LobBodyDef def = body_on(trial->body_kind, 0.1, lob_vec3(-1, 0, 0), up, lob_vec3(3, 0, 4));
        def.material.friction = 0.5;
        Subject puck = launch(world, trial, def);
        assert_int_equal(run(world, 2, trial->rate).count, 0);
        assert_vec3_near(flight_of(puck).position, lob_vec3(0.5, def.position.y, 2), 1e-8);
        assert_vec3_near(flight_of(puck).velocity, zero, 0);
        assert_true(is_resting(puck));
    }
}

static void a_slope_holds_or_lets_go(Trial *trial) {
    LobVec3 normal = tilted(20), downhill = tilted(110);
    for (int i = 0; i < 6; i++) {
        LobWorld *world = new_world(10);
        add_shape(world, face_shape(i / 2, normal));
        LobBodyDef def = body_on(trial->body_kind, 0.1, zero, normal, zero);
        def.material.friction = i % 2 ? 0.2 : 0.5;
        Subject puck = launch(world, trial, def);
        assert_int_equal(run(world, 2, trial->rate).count, 0);
        double rate = i % 2 ? 10 * (normal.x - 0.2 * normal.y) : 0;
        assert_vec3_near(flight_of(puck).position, lob_vec3_add_scaled(def.position, downhill, 2 * rate), 1e-8);
        assert_vec3_near(flight_of(puck).velocity, lob_vec3_scale(downhill, 2 * rate), i % 2 * 1e-9);
        assert_int_equal(is_resting(puck), i % 2 == 0);
    }
}

static void a_slide_uphill_turns_and_comes_back(Trial *trial) {
    LobVec3 normal = {0.6, 0.8, 0}, downhill = {0.8, -0.6, 0};
    LobWorld *world = new_world(10);
    add_shape(world, plane_shape(zero, normal));
    LobBodyDef def = body_on(trial->body_kind, 0.1, zero, normal, lob_vec3_scale(downhill, -8));
    def.material.friction = 0.25;
    Subject puck = launch(world, trial, def);
    run(world, 3, trial->rate); // 4 m up at 8 m/s² for a second, then 8 m down at 4 m/s².
    assert_vec3_near(flight_of(puck).position, lob_vec3_add_scaled(def.position, downhill, 4), 1e-8);
}

/// A ball at this speed is too fast to follow the edge round. A box holds on until its back leaves.
static void a_slide_flies_off_the_edge(Trial *trial) {
    for (int kind = 1; kind < 3; kind++) {
        LobWorld *world = new_world(10);
        add_shape(world, face_shape(kind, up));
        LobBodyDef def = body_on(trial->body_kind, 0.1, lob_vec3(18.97, 0, 0), up, lob_vec3(4, 0, 0));
        Subject puck = launch(world, trial, def);
        assert_int_equal(run(world, 1, trial->rate).count, 0);
        double fall = 1 - (1.03 + def.size.x / 2) / 4;
        assert_vec3_near(flight_of(puck).position, lob_vec3(22.97, def.position.y - 5 * fall * fall, 0), 1e-6);
    }
}

/// Along the seams, across them, and through the corners where they meet.
static void seams_give_no_bump(Trial *trial) {
    static const LobVec3 ways[] = {{1, 0, 0}, {0.6, 0, 0.8}, {0.5, 0, 0.5}, {0.5, 0, -0.5}};
    for (size_t i = 0; i < 2 * COUNT(ways); i++) {
        LobWorld *world = new_world(10);
        if (i % 2) add_shape(world, sheet_shape(12, 12));
        for (int x = -6; x < 6 && i % 2 == 0; x++)
            for (int z = -6; z < 6; z++)
                add_shape(world, box_shape(lob_vec3(x + 0.5, -0.5, z + 0.5), lob_vec3(1, 1, 1)));
        LobVec3 way = ways[i / 2];
        LobBodyDef def = body_on(trial->body_kind, 0.2, lob_vec3_scale(way, -5), up, lob_vec3_scale(way, 6));
        def.material.bounce = 0.5;
        def.material.friction = 0.1 * lob_vec3_length(way);
        Subject puck = launch(world, trial, def);
        assert_int_equal(run(world, 2, trial->rate).count, 0);
        assert_vec3_near(flight_of(puck).position, lob_vec3_add_scaled(def.position, way, 10), 1e-7);
    }
}

static void a_tiled_wall_does_not_catch_what_is_pressed_to_it(Trial *trial) {
    LobWorld *world = new_world(10);
    for (int y = 0; y < 8; y++) add_shape(world, box_shape(lob_vec3(-0.5, -y, 0), lob_vec3(1, 1, 1)));
    LobBodyDef def = body_on(trial->body_kind, 0.2, zero, lob_vec3(1, 0, 0), zero);
    def.acceleration.x = -20;
    def.material.friction = 0.1;
    LobBody body = add_body(world, def);
    assert_int_equal(run(world, 1, trial->rate).count, 0);
    assert_vec3_near(position_of(body), lob_vec3(def.position.x, -4, 0), 1e-7);
    assert_false(lob_body_ground(body, &(LobOther){0}));
}

/// The rider slips for 0.4 s, and falls 0.4 m behind.
static void friction_carries_a_body_on_a_platform(Trial *trial) {
    for (int rise = -1; rise <= 1; rise++) {
        LobWorld *world = new_world(10);
        LobCollider platform = add_moving(world, face_shape(1, up), lob_vec3(2, rise, 0));
        LobBodyDef def = body_on(trial->body_kind, 0.1, zero, up, lob_vec3(0, rise, 0));
        def.material.friction = 0.5;
        Subject rider = launch(world, trial, def);
        assert_int_equal(run(world, 3, trial->rate).count, 0);
        assert_vec3_near(flight_of(rider).position, lob_vec3(5.6, def.position.y + 3 * rise, 0), 1e-8);
        if (trial->body_kind != PARTICLE) assert_true(is_resting(rider) && stands_on(rider.body, platform.id, false));

        LobColliderDef back = lob_collider_get(platform);
        back.velocity.x = -2;
        assert_true(lob_collider_set(platform, &back, NULL));
        run(world, 1, trial->rate);
        assert_vec3_near(flight_of(rider).position, lob_vec3(5.2, def.position.y + 4 * rise, 0), 1e-8);
    }
}

typedef struct Platform {
    LobVec3 normal, carriage, slip;
} Platform;

static Platform random_platform(Trial *trial, double tilt) {
    LobVec3 normal = lob_vec3_normalized(lob_vec3(between(trial, -tilt, tilt), 1, between(trial, -tilt, tilt)));
    LobVec3 carriage = random_point(&trial->random, 1), slip = random_point(&trial->random, 3);
    return (Platform){normal, carriage, lob_vec3_add_scaled(slip, normal, -lob_vec3_dot(slip, normal))};
}

/// The slip turns as it slows, so there is no closed form; but it must end in one place at any rate, with no hit.
static void slide_at_every_rate(BodyKind body_kind, Platform platform, double friction, double brake, LobBody *riders) {
    for (size_t i = 0; i < COUNT(rates); i++) {
        LobWorld *world = new_world(10);
        add_moving(world, plane_shape(zero, platform.normal), platform.carriage);
        LobBodyDef def = body_on(body_kind, 0.1, zero, platform.normal, lob_vec3_add(platform.carriage, platform.slip));
        def.material.friction = friction;
        def.material.brake = brake;
        riders[i] = add_body(world, def);
        assert_int_equal(run(world, 3, rates[i]).count, 0);
        assert_vec3_near(position_of(riders[i]), position_of(riders[0]), 1e-6);
    }
}

static void a_slide_stops_on_a_tilted_platform(Trial *trial) {
    LobBody riders[COUNT(rates)];
    slide_at_every_rate(trial->body_kind, random_platform(trial, 0.3), 0.7, 0, riders);
    for (size_t i = 0; i < COUNT(riders); i++) assert_true(lob_body_resting(riders[i]));
}

/// With its horizontal motion braked, the body can only rise or sink with the face that slips by beneath it.
static void a_brake_holds_on_a_tilted_platform(Trial *trial) {
    LobBody riders[COUNT(rates)];
    Platform platform = random_platform(trial, 0.2);
    slide_at_every_rate(trial->body_kind, platform, one_in(trial, 2) ? 0.1 : 0, 7, riders);
    double rise = lob_vec3_dot(platform.carriage, platform.normal) / platform.normal.y;
    for (size_t i = 0; i < COUNT(riders); i++) assert_vec3_near(velocity_of(riders[i]), lob_vec3(0, rise, 0), 1e-9);
}

static void a_smooth_platform_slips_away_beneath(Trial *trial) {
    LobWorld *world = new_world(10);
    add_moving(world, face_shape(1, up), lob_vec3(16, 0, 0));
    LobBodyDef def = body_on(trial->body_kind, 0.1, zero, up, zero);
    Subject rider = launch(world, trial, def);
    run(world, 2, trial->rate);
    double fall = 2 - (20 + def.size.x / 2) / 16;
    assert_vec3_near(flight_of(rider).position, lob_vec3(0, def.position.y - 5 * fall * fall, 0), 1e-6);
}

static void ground_is_within_fifty_degrees_of_level(Trial *trial) {
    for (int degrees = 49; degrees <= 51; degrees += 2) {
        LobWorld *world = new_world(10);
        LobCollider slope = add_shape(world, plane_shape(zero, tilted(degrees)));
        LobBody body = add_body(world, body_on(trial->body_kind, 0.1, zero, tilted(degrees), zero));
        run(world, 0.5, trial->rate);
        assert_int_equal(stands_on(body, slope.id, false), degrees < 50);
        assert_false(lob_body_resting(body));
        LobContact contact;
        assert_int_equal(lob_body_contacts(body, &contact, 1), 1);
        assert_true(same_id(contact.other.collider.id, slope.id));
        assert_vec3_near(contact.normal, tilted(degrees), 1e-9);
        assert_near(lob_vec3_dot(contact.point, tilted(degrees)), 0, 1e-6);
    }
}

static void a_body_pushed_into_a_corner_rests_and_can_jump(Trial *trial) {
    LobWorld *world = new_world(10);
    LobCollider floor = add_floor(world);
    add_shape(world, box_shape(lob_vec3(2, 0, 0), lob_vec3(1, 20, 20)));
    LobBodyDef def = body_on(trial->body_kind, 0.25, zero, up, zero);
    def.acceleration.x = 30;
    LobBody body = add_body(world, def);
    assert_int_equal(run(world, 2, trial->rate).count, 1);
    assert_vec3_near(position_of(body), lob_vec3(1.5 - def.position.y, def.position.y, 0), 2e-3);
    assert_true(stands_on(body, floor.id, false) && lob_body_resting(body));
    assert_int_equal(lob_body_contacts(body, NULL, 0), 2);
    assert_true(lob_body_impulse(body, lob_vec3(0, 5, 0), NULL));
    run(world, 0.5, trial->rate);
    assert_near(position_of(body).y, def.position.y + 1.25, 2e-3);
    assert_false(stands_on(body, floor.id, false));
    assert_int_equal(lob_body_contacts(body, NULL, 0), 1);
}

static void rest_ends_with_any_change(Trial *trial) {
    enum { REMOVE, LOWER, MAKE_SENSOR, TURN_GRAVITY, BLOW, CHANGES };
    for (int change = 0; change < CHANGES; change++) {
        LobWorld *world = new_world(10);
        LobCollider floor = add_shape(world, face_shape(1, up));
        LobBodyDef def = body_on(trial->body_kind, 0.1, zero, up, zero);
        def.material.drag = change == BLOW;
        Subject body = launch(world, trial, def);
        run(world, 1, trial->rate);
        assert_true(is_resting(body));
        LobColliderDef changed = lob_collider_get(floor);
        changed.position.y = change == LOWER ? -9 : 0;
        changed.sensor = change == MAKE_SENSOR;
        LobWorldDef air = {{0, change == BLOW ? -10 : 10, 0}, {1, 0, 0}};
        if (change == REMOVE) lob_collider_remove(floor);
        else
            assert_true(change < TURN_GRAVITY ? lob_collider_set(floor, &changed, NULL)
                                              : lob_world_set(world, &air, NULL));
        run(world, 1, trial->rate);
        LobVec3 moved = change == BLOW ? lob_vec3(exp(-1), 0, 0) : lob_vec3(0, change == TURN_GRAVITY ? 5 : -5, 0);
        assert_vec3_near(flight_of(body).position, lob_vec3_add(def.position, moved), 1e-8);
        assert_false(is_resting(body));
    }
}

/// From the top of a smooth dome, the ball leaves a third of the radius down and keeps its energy.
static void a_ball_slides_off_a_dome(Trial *trial) {
    LobWorld *world = new_world(10);
    add_shape(world, sphere_shape(zero, 2));
    LobBodyDef def = body_on(trial->body_kind, 0.1, lob_vec3_scale(tilted(3), 2), tilted(3), zero);
    Subject ball = launch(world, trial, def);
    run(world, 3, trial->rate);
    double leaving = 2 * def.position.y / 3, across = sqrt(10 * leaving) * leaving / lob_vec3_length(def.position);
    assert_near(flight_of(ball).velocity.x, across, 0.05 * across);
}

static void a_stack_stands_and_falls_with_its_base(Trial *trial) {
    LobWorld *world = new_world(10);
    add_floor(world);
    LobBody boxes[8];
    for (int i = 0; i < 8; i++) {
        LobBodyDef def = body_of(BOX, 0.5, lob_vec3(0.1 * (i % 3), 0.6 + 1.1 * i, 0), zero);
        def.material.friction = 0.5;
        def.material.bounce = 0.2;
        boxes[i] = add_body(world, def);
    }
    for (int base = 0; base < 2; base++) {
        run(world, 5, trial->rate);
        assert_int_equal(run(world, 1, trial->rate).count, 0);
        for (int i = base; i < 8; i++) {
            assert_vec3_near(position_of(boxes[i]), lob_vec3(0.1 * (i % 3), 0.5 + i - base, 0), 0.05);
            assert_true(lob_body_resting(boxes[i]));
            assert_true(i == base || stands_on(boxes[i], boxes[i - 1].id, true));
        }
        lob_body_remove(boxes[base]);
    }
}

static void a_pushed_crate_shares_the_push(Trial *trial) {
    LobWorld *world = new_world(10);
    add_floor(world);
    LobBodyDef def = body_on(trial->body_kind, 0.5, lob_vec3(1, 0, 0), up, zero);
    def.mass = 3;
    LobBody crate = add_body(world, def);
    def = body_on(trial->body_kind, 0.5, zero, up, zero);
    def.acceleration.x = 8;
    add_body(world, def);
    run(world, 1, trial->rate);
    assert_vec3_near(velocity_of(crate), lob_vec3(2, 0, 0), 0.02);
}

static void a_pile_of_balls_settles(Trial *trial) {
    LobWorld *world = new_world(10);
    add_floor(world);
    static const LobVec3 walls[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (int i = 0; i < 4; i++) add_shape(world, plane_shape(lob_vec3_scale(walls[i], -0.7), walls[i]));
    for (int i = 0; i < 90; i++) {
        int column = i % 3, row = i / 3 % 3, layer = i / 9;
        LobVec3 place = lob_vec3_scale(lob_vec3(column - 1, layer + 1, row - 1), 0.42);
        LobBodyDef def = body_of(SPHERE, 0.15, lob_vec3_add(place, random_point(&trial->random, 0.05)), zero);
        def.material.bounce = 0.3;
        def.material.friction = 0.3;
        add_body(world, def);
    }
    run(world, 10, trial->rate);
    EACH_BODY(body, world) {
        LobVec3 at = position_of(body);
        assert_at_most(lob_vec3_length(velocity_of(body)), 0.01);
        assert_true(lob_body_resting(body));
        assert_at_most(fmax(fmax(fabs(at.x), fabs(at.z)) - 0.55, 0.15 - at.y), 0.05 * 0.15);
        for (LobBody other = lob_body_next(body); lob_body_exists(other); other = lob_body_next(other))
            assert_at_most(0.3 - lob_vec3_distance(at, position_of(other)), 0.05 * 0.15);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(friction_stops_a_slide, ALL),
                                       AT_RATES(a_slope_holds_or_lets_go, ALL),
                                       AT_RATES(a_slide_uphill_turns_and_comes_back, ALL),
                                       AT_RATES(a_slide_flies_off_the_edge, ALL),
                                       AT_RATES(seams_give_no_bump, ALL),
                                       AT_RATES(a_tiled_wall_does_not_catch_what_is_pressed_to_it, BODIES),
                                       AT_RATES(friction_carries_a_body_on_a_platform, ALL),
                                       SEEDED(a_slide_stops_on_a_tilted_platform, 60),
                                       SEEDED(a_brake_holds_on_a_tilted_platform, 60),
                                       AT_RATES(a_smooth_platform_slips_away_beneath, ALL),
                                       AT_RATES(ground_is_within_fifty_degrees_of_level, BODIES),
                                       AT_RATES(a_body_pushed_into_a_corner_rests_and_can_jump, BODIES),
                                       AT_RATES(rest_ends_with_any_change, ALL),
                                       AT_RATES(a_ball_slides_off_a_dome, ALL & ~(1 << BOX)),
                                       AT_RATES(a_stack_stands_and_falls_with_its_base, 1 << BOX),
                                       AT_RATES(a_pushed_crate_shares_the_push, SOLIDS),
                                       SEEDED(a_pile_of_balls_settles, 2)};
    return RUN_TESTS(tests, argc, argv);
}
