#include "../geometry/samples.h"

typedef enum Verdict { APART, OVERLAPPING, TOO_CLOSE_TO_CALL } Verdict;

static LobVec3 nearest_in(const LobShape *solid, LobVec3 point) {
    return lob_shape_contains(solid, point) ? point : lob_shape_closest(solid, point);
}

/// Going to and fro between two convex solids ends at a point in both, or at their two nearest points.
static Verdict alternating_projections(const LobShape *a, const LobShape *b) {
    LobVec3 point = nearest_in(a, lob_vec3(0, 0, 0));
    for (int step = 0; step < 400; step++) {
        LobVec3 other = nearest_in(b, point), back = nearest_in(a, other);
        if (lob_vec3_distance(point, other) < 1e-9) return OVERLAPPING;
        if (lob_vec3_distance(point, back) < 1e-14) return APART;
        point = back;
    }
    return TOO_CLOSE_TO_CALL;
}

static LobShape random_convex(LobRandom *random, LobShapeKind kind) {
    return random_shape(random, kind == LOB_SHAPE_MESH ? LOB_SHAPE_BOX : kind);
}

static LobShape as_kind(LobShape convex, LobShapeKind kind) {
    return kind == LOB_SHAPE_MESH ? box_as_mesh(convex.box) : convex;
}

static void check_pair_of_kinds(LobRandom *random, LobShapeKind first, LobShapeKind second) {
    int counts[3] = {0};
    for (int round = 0; round < 150; round++) {
        LobShape a = random_convex(random, first), b = random_convex(random, second);
        if (first == LOB_SHAPE_PLANE && second == LOB_SHAPE_PLANE && round % 2)
            b.plane.normal = lob_vec3_negate(a.plane.normal);
        Verdict verdict = alternating_projections(&a, &b);
        counts[verdict]++;
        if (verdict == TOO_CLOSE_TO_CALL) continue;
        a = as_kind(a, first);
        b = as_kind(b, second);
        assert_int_equal(lob_shape_overlaps(&a, &b), verdict);
        lob_shape_release(a);
        lob_shape_release(b);
    }
    assert_true(counts[APART] >= 15 && counts[OVERLAPPING] >= 15);
}

static void every_pair_of_kinds_agrees_with_a_search(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    for (int pair = 0; pair < 25; pair++)
        check_pair_of_kinds(&random, (LobShapeKind)(pair / 5), (LobShapeKind)(pair % 5));
}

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
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pair_of_kinds_agrees_with_a_search),
                                       cmocka_unit_test(a_frustum_agrees_with_clip_space_and_with_its_mesh)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
