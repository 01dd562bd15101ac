#include "../../support.h"

#include "scene/params/slider.h"
#include "scene/source/literal.h"

#include <string.h>

static Param ranged(double min, double max, double step) {
    return (Param){.has_range = true, .min = min, .max = max, .step = step, .default_value.number = min};
}

static void gives_round_numbers(void **state) {
    (void)state;
    const Param params[] = {ranged(0, 1, 0), ranged(0.5, 4, 0), ranged(-30, 30, 0), ranged(-0.3, 0.7, 0.1)};
    for (size_t i = 0; i < sizeof params / sizeof *params; i++) {
        for (int place = 0; place <= 997; place++) {
            char text[NUMBER_LITERAL_SIZE];
            double value = slider_value(&params[i], place / 997.0, false);
            number_literal(value, text);
            assert_in_range(strlen(text), 1, 5);
            assert_near(slider_fraction(&params[i], value), place / 997.0, params[i].step ? 0.0501 : 0.0084);
        }
    }
    assert_true(slider_value(&params[0], 0.3013, false) == 0.3);
    assert_true(slider_value(&params[0], 0.3013, true) == 0.301);
}

static void reaches_its_ends_and_keeps_to_its_steps(void **state) {
    (void)state;
    Param turn = ranged(0.001, LOB_PI, 0), odd = ranged(1, 10, 2);
    assert_true(slider_value(&turn, -0.2, false) == 0.001 && slider_value(&turn, 1, false) == LOB_PI);
    assert_true(slider_value(&odd, 0.3, true) == 3 && slider_value(&odd, 1.5, false) == 9);
}

static void spans_twice_the_default_without_a_range(void **state) {
    (void)state;
    Param gravity = {.default_value.number = -10};
    assert_near(slider_fraction(&gravity, -10), 0.5, 0);
    assert_true(slider_value(&gravity, 0, false) == -20 && slider_value(&gravity, 1.5, false) == 10);
}

static void stays_finite_on_odd_ranges(void **state) {
    (void)state;
    const Param params[] = {ranged(2, 2, 0), ranged(-1e308, 1e308, 0), ranged(0, 5e-324, 0), ranged(0, 1e300, 1e-300)};
    for (size_t i = 0; i < sizeof params / sizeof *params; i++) {
        double value = slider_value(&params[i], 0.4, false);
        assert_true(value >= params[i].min && value <= params[i].max);
        assert_near(slider_fraction(&params[i], value), 0.5, 0.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_round_numbers), cmocka_unit_test(reaches_its_ends_and_keeps_to_its_steps),
        cmocka_unit_test(spans_twice_the_default_without_a_range), cmocka_unit_test(stays_finite_on_odd_ranges)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
