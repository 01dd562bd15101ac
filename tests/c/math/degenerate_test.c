/// Degenerate and extreme input, which the C headers allow but the Lua binding refuses or never passes on.
#include "../support.h"

static void zero_vectors_give_no_turn(void **state) {
    (void)state;
    LobVec3 zero = {0}, v = {1, 2, 3};
    assert_vec3_near(lob_quat_rotate(lob_quat_axis_angle(zero, 1), v), v, 0);
    assert_vec3_near(lob_quat_rotate(lob_quat_between(v, zero), v), v, 0);
    assert_vec3_near(lob_quat_rotate(lob_quat_look(v, zero), lob_vec3(0, 0, -sqrt(14))), v, 1e-14);
    assert_near(lob_vec3_signed_angle(v, lob_vec3(0, 1, 0), zero), 0, 0);
}

static void every_vector_has_a_perpendicular(void **state) {
    (void)state;
    const double parts[] = {0, 1, -1e-300, 1e300};
    for (int i = 0; i < 64; i++) {
        LobVec3 v = {parts[i & 3], parts[i >> 2 & 3], parts[i >> 4]}, across = lob_vec3_perpendicular(v);
        assert_near(lob_vec3_length(across), 1, 1e-15);
        assert_near(lob_vec3_dot(across, lob_vec3_normalized(v)), 0, 1e-15);
    }
}

static void an_inverse_too_large_for_a_double_is_none(void **state) {
    (void)state;
    LobMatrix tiny = lob_mat4_scale(lob_vec3(1e-310, 1, 1)), inverse;
    assert_int_equal(lob_matrix_rank(&tiny), 4);
    assert_false(lob_matrix_inverse(&tiny, &inverse));
}

static void extreme_matrices_have_unit_eigenvectors(void **state) {
    (void)state;
    const double parts[] = {0, 0, 1, -1, 1e-300, -1e-20, 1e20, -1e300};
    LobRandom random = lob_random_seeded(1);
    for (int trial = 0; trial < 20000; trial++) {
        int size = 2 + trial % 2;
        LobMatrix m = {size, size};
        for (int i = 0; i < size * size; i++) m.m[i / size][i % size] = parts[lob_random_up_to(&random, 7)];
        LobEigen eigen = lob_matrix_eigen(&m);
        assert_int_equal(eigen.count % 2, size % 2);
        for (int i = 0; i < eigen.count; i++) {
            assert_true(isfinite(eigen.values[i]));
            assert_near(lob_vec3_length(eigen.vectors[i]), 1, 1e-14);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(zero_vectors_give_no_turn),
                                       cmocka_unit_test(every_vector_has_a_perpendicular),
                                       cmocka_unit_test(an_inverse_too_large_for_a_double_is_none),
                                       cmocka_unit_test(extreme_matrices_have_unit_eigenvectors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
