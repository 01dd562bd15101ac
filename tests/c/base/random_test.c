#include "../support.h"

enum { DRAWS = 60000 };

static void dice_are_fair(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    int counts[6] = {0};
    for (int i = 0; i < DRAWS; i++) counts[lob_random_up_to(&random, 5)]++;
    // Five standard deviations of a binomial count.
    for (int face = 0; face < 6; face++) assert_near(counts[face], DRAWS / 6.0, 5 * sqrt(DRAWS * 5.0 / 36));
}

static void directions_cover_the_sphere_evenly(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(2);
    LobVec3 mean = {0}, mean_square = {0};
    for (int i = 0; i < DRAWS; i++) {
        LobVec3 v = lob_random_direction(&random);
        assert_near(lob_vec3_length(v), 1, 1e-15);
        mean = lob_vec3_add_scaled(mean, v, 1.0 / DRAWS);
        mean_square = lob_vec3_add_scaled(mean_square, lob_vec3_mul(v, v), 1.0 / DRAWS);
    }
    assert_vec3_near(mean, lob_vec3(0, 0, 0), 0.012);
    assert_vec3_near(mean_square, lob_vec3(1 / 3.0, 1 / 3.0, 1 / 3.0), 0.006);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(dice_are_fair),
                                       cmocka_unit_test(directions_cover_the_sphere_evenly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
