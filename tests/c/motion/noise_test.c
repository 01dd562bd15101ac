/// The range, smoothness and repeatability of gradient noise.
#include "../support.h"

enum { SAMPLES = 20000 };

static LobVec3 random_point(LobRandom *random) {
    return lob_vec3_scale(lob_random_direction(random), lob_random_uniform(random, 0, 500));
}

static void noise_is_bounded_centred_and_smooth(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    double sum = 0, peak = 0;
    for (int i = 0; i < SAMPLES; i++) {
        LobVec3 point = random_point(&random), step = lob_vec3_scale(lob_random_direction(&random), 0.01);
        double value = lob_noise(1, point);
        assert_near(value, 0, 1);
        // A jump or a kink at a cell's wall would make this second difference far larger.
        assert_near(lob_noise(1, lob_vec3_add(point, step)) + lob_noise(1, lob_vec3_sub(point, step)), 2 * value, 2e-3);
        sum += value;
        peak = fmax(peak, fabs(value));
    }
    assert_near(sum / SAMPLES, 0, 0.01);
    assert_true(peak > 0.6);
}

static void seeds_give_unrelated_patterns_at_whole_numbers_too(void **state) {
    (void)state;
    double together = 0, alone = 0;
    for (int x = 0; x < SAMPLES; x++) {
        double a = lob_noise(1, lob_vec3(x, 0, 0)), b = lob_noise(2, lob_vec3(x, 0, 0));
        together += a * b;
        alone += a * a;
    }
    assert_true(alone / SAMPLES > 0.01);
    assert_near(together / alone, 0, 0.05);
}

static void far_points_are_in_range(void **state) {
    (void)state;
    for (int exponent = 0; exponent <= 308; exponent++)
        assert_near(lob_noise(1, lob_vec3(pow(10, exponent), -pow(10, exponent), 0.3)), 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(noise_is_bounded_centred_and_smooth),
                                       cmocka_unit_test(seeds_give_unrelated_patterns_at_whole_numbers_too),
                                       cmocka_unit_test(far_points_are_in_range)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
