/// Closest pairs of points, against a numerical search.
#include "samples.h"

#include "geometry/closest.h"

/// The least distance from the segment to a convex target. That distance is convex along the segment, so a ternary
/// search finds its minimum.
static double ternary_search(Segment segment, double (*distance)(const void *target, LobVec3 point),
                             const void *target) {
    for (int step = 0; step < 80; step++) {
        LobVec3 one = lob_vec3_lerp(segment.a, segment.b, 1.0 / 3), two = lob_vec3_lerp(segment.a, segment.b, 2.0 / 3);
        segment = distance(target, one) < distance(target, two) ? (Segment){segment.a, two} : (Segment){one, segment.b};
    }
    return distance(target, segment.a);
}

static double to_segment(const void *segment, LobVec3 point) {
    return lob_vec3_distance(point, closest_on_segment(*(const Segment *)segment, point));
}

static double to_triangle(const void *triangle, LobVec3 point) {
    return lob_vec3_distance(point, closest_on_triangle(triangle, point));
}

static double to_bounds(const void *bounds, LobVec3 point) {
    return lob_vec3_distance(point, bounds_clamp(*(const LobBounds *)bounds, point));
}

/// Every other trial snaps to a coarse grid, where shapes are often parallel, touching or degenerate.
static void nearest_pairs_agree_with_a_search(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(6);
    for (int trial = 0; trial < 2000; trial++) {
        LobVec3 p[5];
        for (int i = 0; i < 5; i++) {
            p[i] = random_point(&random, 1.4);
            if (trial % 2) p[i] = lob_vec3(round(p[i].x), round(p[i].y), round(p[i].z));
        }
        Segment segment = {p[0], p[1]}, other = {p[2], p[3]};
        Triangle triangle = {p[2], p[3], p[4]};
        LobBounds bounds = bounds_of(p + 2, 2);
        assert_near(pair_distance(closest_between_segments(segment, other)),
                    ternary_search(segment, to_segment, &other), 1e-9);
        assert_near(pair_distance(closest_segment_triangle(segment, &triangle)),
                    ternary_search(segment, to_triangle, &triangle), 1e-9);
        assert_near(pair_distance(closest_segment_bounds(segment, bounds)), ternary_search(segment, to_bounds, &bounds),
                    1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nearest_pairs_agree_with_a_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
