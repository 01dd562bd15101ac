/// Balls that slide, roll and strike each other.
#include "../turning.h"

static const double radius = 0.25;

static LobWorld *table(void) {
    LobWorld *world = new_world(10);
    add_floor(world);
    return world;
}

/// Lets the ball go on a slope for 2 s, and checks how far it goes and how fast it then spins.
static void assert_descent(const Trial *trial, LobBodyDef def, double slope, double distance, double spin) {
    LobWorld *world = new_world(10);
    LobVec3 normal = {sin(slope), cos(slope), 0}, downhill = {cos(slope), -sin(slope), 0};
    add_shape(world, plane_shape(zero, normal));
    def.position = lob_vec3_scale(normal, radius);
    LobBody ball = add_body(world, def);
    assert_int_equal(run(world, 2, trial->rate).count, 0);
    assert_at_most(lob_vec3_distance(position_of(ball), lob_vec3_add_scaled(def.position, downhill, distance)), 1e-9);
    assert_vec3_near(spin_of(ball), lob_vec3(0, 0, -spin), 1e-9);
    assert_turn_near(rotation_of(ball), lob_quat_axis_angle(z_axis, -spin), 1e-9);
}

static void a_ball_rolls_down_a_slope(Trial *trial) {
    double slope = LOB_PI / 9, distance = 20 * sin(slope) * 5 / 7;
    assert_descent(trial, turning_ball(zero, radius), slope, distance, distance / radius);
}

static void a_hollow_ball_rolls_more_slowly(Trial *trial) {
    LobBodyDef def = turning_ball(zero, radius);
    def.inertia = lob_vec3_scale(lob_vec3(1, 1, 1), radius * radius * 2 / 3);
    double slope = LOB_PI / 9, distance = 20 * sin(slope) * 3 / 5;
    assert_descent(trial, def, slope, distance, distance / radius);
}

static void a_ball_slips_on_a_steep_slope(Trial *trial) {
    LobBodyDef def = turning_ball(zero, radius);
    def.material.friction = 0.1;
    assert_descent(trial, def, 1, 20 * (sin(1) - 0.1 * cos(1)), 2 * 2.5 * cos(1) / radius);
}

/// It slows by 2 m/s² for 1 s, to 5/7 of its speed, and then by 0.5 m/s² for 10 s.
static void a_ball_slides_then_rolls_then_stops(Trial *trial) {
    LobBodyDef def = turning_ball(lob_vec3(0, radius, 0), radius);
    def.velocity.x = 7;
    def.material.friction = 0.2;
    def.rolling_friction = 0.05;
    LobBody ball = add_body(table(), def);
    static const struct {
        double seconds, x, speed, rim_speed;
    } stages[] = {{0.5, 3.25, 6, 2.5}, {2.5, 15, 4, 4}, {9, 31, 0, 0}};
    for (size_t i = 0; i < COUNT(stages); i++) {
        run(ball.id.world, stages[i].seconds, trial->rate);
        assert_vec3_near(position_of(ball), lob_vec3(stages[i].x, radius, 0), 1e-9);
        assert_vec3_near(velocity_of(ball), lob_vec3(stages[i].speed, 0, 0), 1e-9);
        assert_vec3_near(spin_of(ball), lob_vec3(0, 0, -stages[i].rim_speed / radius), 1e-9);
        assert_true(lob_body_resting(ball) == (stages[i].speed == 0));
    }
}

/// Friction has no moment about the point of contact, which gives the velocity at which it rolls.
static void a_spinning_ball_swerves_and_comes_back(Trial *trial) {
    LobBodyDef def = turning_ball(lob_vec3(0, radius, 0), radius);
    def.velocity.x = 1;
    def.spin = lob_vec3(7 / radius, 0, 6 / radius);
    LobBody ball = add_body(table(), def);
    run(ball.id.world, 2, trial->rate);
    LobVec3 last = {-1, 0, 2}, change = lob_vec3_sub(last, def.velocity);
    double sliding = lob_vec3_length(change) / 6;
    assert_vec3_near(velocity_of(ball), last, 1e-9);
    assert_vec3_near(position_of(ball), lob_vec3_add_scaled(lob_vec3(-2, radius, 4), change, -sliding / 2), 1e-9);
}

static void rolling_friction_ends_a_spin_on_the_spot(Trial *trial) {
    LobWorld *world = table();
    LobBodyDef def = turning_ball(lob_vec3(0, radius, 0), radius);
    def.spin.y = 10;
    def.solid = false;
    LobBody smooth = add_body(world, def);
    def.rolling_friction = 0.05;
    LobBody rough = add_body(world, def);
    run(world, 0.25, trial->rate);
    assert_near(spin_of(rough).y, 5, 4.9);
    assert_false(lob_body_resting(rough));
    run(world, 6, trial->rate);
    assert_vec3_near(spin_of(rough), zero, 0);
    assert_vec3_near(position_of(rough), def.position, 1e-9);
    assert_true(lob_body_resting(rough));
    assert_vec3_near(spin_of(smooth), def.spin, 1e-9);
}

static void rolling_friction_holds_a_ball_on_a_gentle_slope(Trial *trial) {
    LobBodyDef def = turning_ball(zero, radius);
    def.rolling_friction = 0.1;
    assert_descent(trial, def, 0.05, 0, 0);
}

static void a_bounce_turns_speed_into_spin(Trial *trial) {
    LobBodyDef def = turning_ball(lob_vec3(0, 5 + radius, 0), radius);
    def.velocity.x = 7;
    def.material.bounce = 0.5;
    LobBody ball = add_body(table(), def);
    assert_int_equal(run(ball.id.world, 1.5, trial->rate).count, 1);
    assert_vec3_near(position_of(ball), lob_vec3(9.5, 1.25 + radius, 0), 1e-9);
    assert_vec3_near(spin_of(ball), lob_vec3(0, 0, -5 / radius), 1e-9);
}

/// The cue ball cuts the second ball, which cuts the third. Cushions close the table.
static void play_a_shot(double rate, LobVec3 ends[3]) {
    static const double r = 0.028575;
    const LobVec3 starts[] = {{-0.6, r, 0}, {0, r, 0.01}, {0.4, r, 0.1}};
    static const LobVec3 cushions[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    LobWorld *world = table();
    for (int i = 0; i < 4; i++)
        add_shape(world, plane_shape(lob_vec3_scale(cushions[i], i < 2 ? -1.27 : -0.635), cushions[i]));
    LobBody balls[3];
    for (int i = 0; i < 3; i++) {
        LobBodyDef def = turning_ball(starts[i], r);
        def.mass = 0.17;
        def.material.friction = 0.2;
        def.material.bounce = 0.9;
        def.rolling_friction = 0.015;
        def.velocity.x = i == 0 ? 2.5 : 0;
        balls[i] = add_body(world, def);
    }
    bool struck[3] = {false};
    for (int i = 0; i < 12 * rate; i++) {
        step(world, 1 / rate);
        size_t count;
        const LobHit *hits = lob_world_hits(world, &count);
        for (size_t k = 0; k < count; k++) {
            if (!lob_body_exists(hits[k].other.body) || hits[k].speed < 0.5) continue;
            // The cue ball is still sliding at the first hit, and slowing by 2 m/s².
            double travel = 0.6 - sqrt(4 * r * r - 1e-4);
            if (!struck[0]) assert_near(hits[k].time, (2.5 - sqrt(6.25 - 4 * travel)) / 2, 1e-9);
            struck[hits[k].body.id.index] = struck[hits[k].other.body.id.index] = true;
        }
    }
    for (int i = 0; i < 3; i++) {
        assert_true(struck[i] && lob_body_resting(balls[i]));
        ends[i] = position_of(balls[i]);
    }
}

static void a_billiards_shot_is_the_same_at_any_rate(void **state) {
    (void)state;
    LobVec3 slow[3], usual[3], fast[3];
    play_a_shot(30, slow);
    play_a_shot(60, usual);
    play_a_shot(300, fast);
    for (int i = 0; i < 3; i++) {
        assert_at_most(lob_vec3_distance(slow[i], usual[i]), 1e-6);
        assert_at_most(lob_vec3_distance(fast[i], usual[i]), 1e-6);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_ball_rolls_down_a_slope, BALLS),
                                       AT_RATES(a_hollow_ball_rolls_more_slowly, BALLS),
                                       AT_RATES(a_ball_slips_on_a_steep_slope, BALLS),
                                       AT_RATES(a_ball_slides_then_rolls_then_stops, BALLS),
                                       AT_RATES(a_spinning_ball_swerves_and_comes_back, BALLS),
                                       AT_RATES(rolling_friction_ends_a_spin_on_the_spot, BALLS),
                                       AT_RATES(rolling_friction_holds_a_ball_on_a_gentle_slope, BALLS),
                                       AT_RATES(a_bounce_turns_speed_into_spin, BALLS),
                                       ONCE(a_billiards_shot_is_the_same_at_any_rate)};
    return RUN_TESTS(tests, argc, argv);
}
