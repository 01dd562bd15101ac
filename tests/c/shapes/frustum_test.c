/// Frusta, against clip space and against a mesh of the same volume.
#include "convex_samples.h"

static LobMatrix random_camera(LobRandom *random, bool perspective) {
    LobVec3 eye = random_point(random, 2);
    LobMatrix view = lob_mat4_look_at(eye, random_point(random, 2), lob_vec3(0, 1, 0));
    LobViewVolume volume = {-0.1, 0.3, -0.2, 0.1, 0.5, 3};
    LobMatrix projection = perspective ? lob_mat4_frustum(volume) : lob_mat4_ortho(volume);
    return lob_matrix_mul(&projection, &view);
}

static void a_frustum_agrees_with_clip_space_and_with_its_mesh(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(2);
    int seen = 0, beside_an_edge = 0;
    for (int round = 0; round < 60; round++) {
        LobMatrix camera = random_camera(&random, round % 3 > 0), inverse = {0};
        LobFrustum frustum;
        assert_true(lob_frustum_from_matrix(&camera, &frustum) && lob_matrix_inverse(&camera, &inverse));
        LobShape mesh = shape_of(lob_mesh_box(NULL, lob_vec3(2, 2, 2), (int[]){1, 1, 1}, NULL), &inverse);
        for (int i = 0; i < 50; i++) {
            LobVec3 clip = random_point(&random, 1.3);
            assert_int_equal(lob_frustum_contains(&frustum, lob_mat4_point(&inverse, clip)),
                             fabs(clip.x) <= 1 && fabs(clip.y) <= 1 && fabs(clip.z) <= 1);
            LobShapeKind kind = (LobShapeKind)(i % 5);
            LobShape shape = as_kind(random_convex(&random, kind), kind);
            bool wanted = lob_shape_overlaps(&mesh, &shape);
            assert_int_equal(lob_frustum_overlaps(&frustum, &shape), wanted);
            if (kind == LOB_SHAPE_SPHERE && wanted) assert_false(lob_frustum_culls(&frustum, shape.sphere));
            beside_an_edge += kind == LOB_SHAPE_SPHERE && !wanted && !lob_frustum_culls(&frustum, shape.sphere);
            seen += wanted;
            lob_shape_release(shape);
        }
        lob_shape_release(mesh);
    }
    assert_in_range(seen, 500, 2500);
    assert_true(beside_an_edge > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_frustum_agrees_with_clip_space_and_with_its_mesh)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
