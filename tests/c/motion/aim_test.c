/// Aiming. Each case flies a known launch and puts the target where it ends, so that the target is in reach.
#include "../support.h"

enum { CASES = 64 };

typedef struct Case {
    LobAim aim;
    LobLaunch known;
} Case;

static LobVec3 random_vector(LobRandom *random, double max) {
    LobVec3 direction = lob_random_direction(random);
    return lob_vec3_scale(direction, lob_random_uniform(random, 0, max));
}

static double random_scale(LobRandom *random, double min, double max) {
    return exp(lob_random_uniform(random, log(min), log(max)));
}

static LobFlight fly(const LobAim *aim, LobVec3 velocity, double time) {
    return lob_flight_advance(&aim->forces, (LobFlight){aim->from, velocity}, time);
}

/// The low bits of `seed` choose which forces act.
static Case random_case(int seed) {
    LobRandom random = lob_random_seeded(seed);
    Case c = {{random_vector(&random, 50), .forces = lob_default_forces()}};
    if (seed & 1) c.aim.forces.drag = random_scale(&random, 0.01, 2);
    if (seed & 2) c.aim.forces.quadratic_drag = random_scale(&random, 1e-4, 0.5);
    if (seed & 4) c.aim.forces.wind = random_vector(&random, 15);
    if (seed & 8) c.aim.target_velocity = random_vector(&random, 40);
    if (seed % 7 == 0) c.aim.forces.gravity = random_vector(&random, seed % 3 == 0 ? 0 : 30);
    c.known.velocity = random_vector(&random, random_scale(&random, 5, 500));
    c.known.time = random_scale(&random, 0.02, 15);
    LobVec3 end = fly(&c.aim, c.known.velocity, c.known.time).position;
    c.aim.to = lob_vec3_add_scaled(end, c.aim.target_velocity, -c.known.time);
    return c;
}

static void assert_hits(const LobAim *aim, LobLaunch launch) {
    assert_vec3_near(fly(aim, launch.velocity, launch.time).position,
                     lob_vec3_add_scaled(aim->to, aim->target_velocity, launch.time), 1e-6);
}

static void by_time_finds_the_known_launch(void **state) {
    (void)state;
    for (int seed = 0; seed < CASES; seed++) {
        Case c = random_case(seed);
        LobLaunch launch;
        assert_true(lob_aim_by_time(&c.aim, c.known.time, &launch));
        assert_hits(&c.aim, launch);
        assert_vec3_near(launch.velocity, c.known.velocity, 1e-4);
    }
}

static void by_speed_brackets_the_known_launch(void **state) {
    (void)state;
    for (int seed = 0; seed < CASES; seed++) {
        Case c = random_case(seed);
        double speed = lob_vec3_length(c.known.velocity);
        for (LobAimArc arc = LOB_AIM_LOW; arc <= LOB_AIM_HIGH; arc++) {
            LobLaunch launch;
            if (!lob_aim_by_speed(&c.aim, speed, arc, &launch)) fail_msg("case %d is in reach", seed);
            assert_hits(&c.aim, launch);
            assert_near(lob_vec3_length(launch.velocity), speed, 1e-7 * speed);
            double lead = (launch.time - c.known.time) * (arc == LOB_AIM_LOW ? 1 : -1);
            if (!(lead <= 1e-5)) fail_msg("case %d has a flight of %g s, beyond %g", seed, c.known.time, launch.time);
        }
    }
}

/// By bisection on the time; gravity is along -Y.
static double apex_of(const LobAim *aim, LobVec3 velocity) {
    double rising = 0, falling = 64;
    for (int i = 0; i < 32; i++) {
        double middle = (rising + falling) / 2;
        *(fly(aim, velocity, middle).velocity.y > 0 ? &rising : &falling) = middle;
    }
    return fly(aim, velocity, rising).position.y - aim->from.y;
}

static void by_height_peaks_at_that_height(void **state) {
    (void)state;
    for (int seed = 0; seed < CASES; seed++) {
        Case c = random_case(seed);
        if (seed % 7 == 0 || c.known.velocity.y <= 0 || fly(&c.aim, c.known.velocity, 64).velocity.y > 0) continue;
        double height = apex_of(&c.aim, c.known.velocity);
        for (LobAimArc arc = LOB_AIM_LOW; arc <= LOB_AIM_HIGH; arc++) {
            LobLaunch launch;
            if (!lob_aim_by_height(&c.aim, height, arc, &launch)) fail_msg("case %d is in reach", seed);
            assert_hits(&c.aim, launch);
            assert_near(apex_of(&c.aim, launch.velocity), height, 1e-6);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(by_time_finds_the_known_launch),
                                       cmocka_unit_test(by_speed_brackets_the_known_launch),
                                       cmocka_unit_test(by_height_peaks_at_that_height)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
