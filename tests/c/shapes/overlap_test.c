/// Overlap of every pair of shape kinds, against a numerical search.
#include "convex_samples.h"

typedef enum Verdict { APART, OVERLAPPING, TOO_CLOSE_TO_CALL } Verdict;

static LobVec3 nearest_in(const LobShape *solid, LobVec3 point) {
    return lob_shape_contains(solid, point) ? point : lob_shape_closest(solid, point);
}

/// Projecting onto two convex solids in turn converges to a point in both, or to their closest points.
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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pair_of_kinds_agrees_with_a_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
