#include "../../support.h"

#include "scene/questions/search.h"

static Trial search_for(double (*miss)(double), double start) {
    Search search = {{.value.number = start, .has_range = true, .min = 0, .max = 10}, 65, 6, false, 1e-6};
    for (double value; search_next(&search, &value);) assert_true(search_add(&search, (Trial){value, miss(value)}));
    assert_in_range(search.count, 1, MAX_TRIALS - 1);
    Trial best = search_best(&search) ? *search_best(&search) : (Trial){NAN, NAN};
    search_free(&search);
    return best;
}

static void finds_the_root_nearest_to_the_start(void **state) {
    (void)state;
    for (int i = 0; i <= 100; i++)
        assert_near(search_for(sin, i / 10.0).value, LOB_PI * round(i / 10.0 / LOB_PI), 1e-12);
    assert_near(search_for(sin, -4).value, 0, 1e-12);
}

static double touching(double x) {
    return (x - 3.3) * (x - 3.3);
}

static double close_pair(double x) {
    return (x - 3.3) * (x - 3.32) * 1000;
}

static void finds_roots_with_no_change_of_sign_on_the_grid(void **state) {
    (void)state;
    assert_near(search_for(touching, 9).value, 3.3, 1e-7);
    assert_near(search_for(close_pair, 9).value, 3.32, 1e-12);
    assert_near(search_for(close_pair, 1).value, 3.3, 1e-12);
}

static double jump_then_root(double x) {
    return x < 2 ? -1 : 7.5 - x;
}

static double stairs(double x) {
    return floor(x) - 4;
}

static void passes_a_jump_and_stops_at_the_edge_of_a_plateau(void **state) {
    (void)state;
    assert_near(search_for(jump_then_root, 1).value, 7.5, 1e-12);
    assert_near(search_for(stairs, 1).value, 4, 1e-7);
    assert_near(search_for(stairs, 9).value, 5, 1e-7);
    assert_near(search_for(stairs, 4.2).value, 4.2, 0);
}

static double short_of_zero(double x) {
    return x < 1 ? NAN : touching(x) + 0.5;
}

static double nothing(double x) {
    return x * NAN;
}

static void gives_the_nearest_miss(void **state) {
    (void)state;
    assert_near(search_for(short_of_zero, 0).value, 3.3, 1e-6);
    assert_near(search_for(short_of_zero, 0).miss, 0.5, 1e-12);
    assert_true(isnan(search_for(nothing, 5).value));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_the_root_nearest_to_the_start),
                                       cmocka_unit_test(finds_roots_with_no_change_of_sign_on_the_grid),
                                       cmocka_unit_test(passes_a_jump_and_stops_at_the_edge_of_a_plateau),
                                       cmocka_unit_test(gives_the_nearest_miss)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
