/// The flight model, checked against closed forms.
#include "../../support.h"

static const LobVec3 zero = {0, 0, 0};

static LobFlight in_steps(const LobForces *forces, LobVec3 velocity, double seconds, int steps) {
    LobFlight flight = {zero, velocity};
    for (int i = 0; i < steps; i++) flight = lob_flight_advance(forces, flight, seconds / steps);
    return flight;
}

static void faint_drag_does_not_cancel(void **state) {
    (void)state;
    LobForces forces = {.gravity = {0, -10, 0}, .gravity_scale = 1, .drag = 1e-6};
    // The series of the exact fall: g t²/2 - g k t³/6 + g k² t⁴/24.
    assert_near(in_steps(&forces, zero, 2, 1).position.y, -20 + 80e-6 / 6 - 160e-12 / 24, 1e-13);
}

static void wind_acts_through_drag(void **state) {
    (void)state;
    LobForces forces = {.wind = {4, 0, 0}, .drag = 2};
    for (int steps = 1; steps < 300; steps *= 4) {
        LobFlight flight = in_steps(&forces, zero, 1.5, steps);
        assert_near(flight.velocity.x, 4 * (1 - exp(-3)), 1e-12);
        assert_near(flight.position.x, 6 - 2 * (1 - exp(-3)), 1e-12);
    }
}

static void quadratic_drag_follows_its_closed_forms(void **state) {
    (void)state;
    LobForces falling = {.gravity = {0, -10, 0}, .gravity_scale = 1, .quadratic_drag = 0.1};
    LobForces braking = {.quadratic_drag = 0.5, .brake = 2};
    for (int steps = 1; steps < 300; steps *= 4) {
        LobFlight flight = in_steps(&falling, zero, 3, steps);
        assert_near(flight.velocity.y, -10 * tanh(3), 1e-8);
        assert_near(flight.position.y, -10 * log(cosh(3)), 1e-8);
        flight = in_steps(&braking, lob_vec3(6, 0, 0), 3, steps);
        assert_vec3_near(flight.velocity, zero, 0);
        assert_near(flight.position.x, log(1 + 0.5 * 36 / 2), 1e-8);
    }
    assert_near(in_steps(&falling, zero, 1e9, 1).velocity.y, -10, 1e-8);
}

static void the_brake_stops_holds_and_yields(void **state) {
    (void)state;
    LobForces forces = {.gravity = {0, -10, 0}, .gravity_scale = 1, .brake = 2, .acceleration = {-2, 0, 0}};
    LobFlight held = in_steps(&forces, lob_vec3(4, 0, 0), 3, 7);
    assert_vec3_near(held.position, lob_vec3(2, -45, 0), 1e-12);
    assert_near(held.velocity.x, 0, 0);
    forces.acceleration.x = -6;
    assert_near(in_steps(&forces, lob_vec3(4, 0, 0), 1.5, 7).position.x, 1 - 2, 1e-12);
}

/// Pushed sideways by p against a brake b, |v| b + v.x p falls steadily at b² - p², which gives the time of the stop;
/// the same kind of sum gives the distance across, v² 2b / (4b² - p²).
static void a_turning_brake_stops_where_it_should(void **state) {
    (void)state;
    LobForces forces = {.brake = 2, .acceleration = {1, 0, 0}};
    for (int steps = 1; steps < 300; steps *= 4) {
        LobFlight flight = in_steps(&forces, lob_vec3(0, 0, 3), 2.001, steps);
        assert_vec3_near(flight.velocity, zero, 0);
        assert_near(flight.position.z, 9.0 * 4 / 15, 1e-7);
        assert_true(lob_vec3_length(in_steps(&forces, lob_vec3(0, 0, 3), 1.999, steps).velocity) > 0);
    }
}

static void any_flight_is_the_same_in_any_steps(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    for (int round = 0; round < 200; round++) {
        LobForces forces = lob_default_forces();
        forces.wind = lob_vec3_scale(lob_random_direction(&random), 5);
        forces.acceleration = lob_vec3_scale(lob_random_direction(&random), round % 3);
        forces.drag = round & 1 ? lob_random_unit(&random) : 0;
        forces.quadratic_drag = round & 2 ? lob_random_unit(&random) : 0;
        forces.brake = round & 4 ? lob_random_uniform(&random, 0, 8) : 0;
        LobVec3 velocity = lob_vec3_scale(lob_random_direction(&random), 10);
        assert_vec3_near(in_steps(&forces, velocity, 3, 1).position, in_steps(&forces, velocity, 3, 180).position,
                         1e-6);
    }
}

static void extreme_forces_end_in_finite_numbers(void **state) {
    (void)state;
    static const double sizes[] = {0, 1e-12, 1, 1e12};
    for (int i = 0; i < 256; i++) {
        LobForces forces = {{0, -10, 0}, {3, 0, 1}, {1, 0, 0}, 1, sizes[i & 3], sizes[i >> 2 & 3], sizes[i >> 4 & 3]};
        LobFlight flight = in_steps(&forces, lob_vec3(0, 1, sizes[i >> 6]), 100, 1);
        assert_true(lob_vec3_is_finite(flight.position) && lob_vec3_is_finite(flight.velocity));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(faint_drag_does_not_cancel),
                                       cmocka_unit_test(wind_acts_through_drag),
                                       cmocka_unit_test(quadratic_drag_follows_its_closed_forms),
                                       cmocka_unit_test(the_brake_stops_holds_and_yields),
                                       cmocka_unit_test(a_turning_brake_stops_where_it_should),
                                       cmocka_unit_test(any_flight_is_the_same_in_any_steps),
                                       cmocka_unit_test(extreme_forces_end_in_finite_numbers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
