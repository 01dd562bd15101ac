/// The separation of two convex pieces, against a search of every direction that could give it.
#include "../turning.h"

#include "physics/collision/distance.h"

enum { MAX_CORNERS = 8 };

/// A piece, and the corners of its core in world space.
typedef struct Sample {
    ConvexPiece piece;
    LobShape shape;
    LobVec3 corners[MAX_CORNERS];
    int count;
} Sample;

typedef enum SampleKind { BALL, CAPSULE, CUBOID, HULL, TRIANGLE, SAMPLE_KINDS } SampleKind;

static Sample random_sample(Trial *trial, SampleKind kind, double spread) {
    static const int counts[] = {1, 2, 8, 7, 3};
    Frame frame = {random_point(&trial->random, spread),
                   one_in(trial, 4) ? lob_quat_identity() : random_turn(&trial->random)};
    Sample sample = {.count = counts[kind]};
    LobVec3 half = lob_vec3_add(random_point(&trial->random, 0.4), lob_vec3(0.5, 0.5, 0.5)), local[MAX_CORNERS];
    for (int i = 0; i < sample.count; i++) {
        local[i] = kind == CUBOID ? lob_vec3_mul(half, lob_vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1))
                                  : lob_random_direction(&trial->random);
        sample.corners[i] = lob_vec3_add(frame.origin, lob_quat_rotate(frame.rotation, local[i]));
    }
    if (kind == TRIANGLE) {
        Triangle triangle = {sample.corners[0], sample.corners[1], sample.corners[2]};
        place_triangle(&sample.piece, &triangle, lob_quat_identity());
        return sample;
    }
    sample.shape = kind == BALL      ? sphere_shape(local[0], half.x)
                   : kind == CAPSULE ? capsule_shape(local[0], local[1], half.x / 2)
                   : kind == CUBOID  ? box_shape(zero, lob_vec3_scale(half, 2))
                                     : hull_shape(local, sample.count);
    place_shape(&sample.piece, &sample.shape, &frame);
    return sample;
}

/// The gap between the two along a unit direction from `b` to `a`.
static double gap_along(const Sample *a, const Sample *b, LobVec3 direction) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < a->count; i++) low = fmin(low, lob_vec3_dot(a->corners[i], direction));
    for (int i = 0; i < b->count; i++) high = fmax(high, lob_vec3_dot(b->corners[i], direction));
    return low - high - a->piece.radius - b->piece.radius;
}

static double best_either_way(const Sample *a, const Sample *b, LobVec3 direction, double best) {
    if (lob_vec3_length(direction) < 1e-9) return best;
    direction = lob_vec3_normalized(direction);
    return fmax(best, fmax(gap_along(a, b, direction), gap_along(a, b, lob_vec3_negate(direction))));
}

/// The signed distance is the greatest gap in any direction. That direction joins two corners, or a corner and an
/// edge, or is square to two edges. Here an edge is any line between two corners of one piece.
static double true_distance(const Sample *a, const Sample *b) {
    LobVec3 edges[MAX_CORNERS * MAX_CORNERS];
    int count = 0;
    for (int side = 0; side < 2; side++) {
        const Sample *sample = side ? b : a;
        for (int i = 0; i < sample->count; i++)
            for (int k = 0; k < i; k++) edges[count++] = lob_vec3_sub(sample->corners[i], sample->corners[k]);
    }
    double best = -INFINITY;
    for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++) best = best_either_way(a, b, lob_vec3_cross(edges[i], edges[k]), best);
    for (int i = 0; i < a->count * b->count; i++) {
        LobVec3 line = lob_vec3_sub(a->corners[i % a->count], b->corners[i / a->count]);
        best = best_either_way(a, b, line, best);
        for (int k = 0; k < count; k++)
            best = best_either_way(a, b, lob_vec3_cross(edges[k], lob_vec3_cross(line, edges[k])), best);
    }
    return best;
}

/// The distance is always the true gap along the normal. Two boxes give a lower bound of the same sign, and cores that
/// overlap may give a way out that is only the shortest nearby.
static void check_pair(const Sample *a, const Sample *b, LobVec3 hint) {
    Separation found = separation_between(&a->piece, &b->piece, hint, INFINITY);
    double wanted = true_distance(a, b), cores = wanted + a->piece.radius + b->piece.radius;
    assert_near(lob_vec3_length(found.normal), 1, 1e-9);
    assert_near(found.distance, gap_along(a, b, found.normal), 1e-6);
    assert_at_most(found.distance, wanted + 1e-9);
    if (a->piece.kind == PIECE_BOX && b->piece.kind == PIECE_BOX) {
        if (wanted < 0) assert_near(found.distance, wanted, 1e-3);
        else assert_at_most(-1e-3, found.distance);
    } else if (cores > 1e-6) {
        assert_near(found.distance, wanted, 1e-9);
        if (b->piece.kind != PIECE_TRIANGLE) return;
        assert_near(lob_vec3_dot(lob_vec3_sub(found.point, b->corners[0]), triangle_cross(&b->piece.triangle)), 0,
                    1e-9);
    } else if (cores > -0.02 && lob_vec3_is_zero(hint)) assert_near(found.distance, wanted, 0.01);
}

static void every_pair_of_kinds_agrees_with_the_search(Trial *trial) {
    for (SampleKind first = BALL; first < TRIANGLE; first++)
        for (SampleKind second = BALL; second < SAMPLE_KINDS; second++) {
            double spread = between(trial, 0.2, 2);
            Sample a = random_sample(trial, first, spread), b = random_sample(trial, second, spread);
            check_pair(&a, &b, zero);
            check_pair(&a, &b, lob_random_direction(&trial->random));
            lob_shape_release(a.shape);
            lob_shape_release(b.shape);
        }
}

static void a_plane_is_as_far_as_the_lowest_corner(Trial *trial) {
    for (SampleKind kind = BALL; kind < TRIANGLE; kind++) {
        Sample a = random_sample(trial, kind, 1), b = {.corners = {random_point(&trial->random, 1)}, .count = 1};
        b.piece = (ConvexPiece){PIECE_PLANE, .plane = {b.corners[0], lob_random_direction(&trial->random)}};
        Separation found = separation_between(&a.piece, &b.piece, zero, INFINITY);
        assert_near(found.distance, gap_along(&a, &b, b.piece.plane.normal), 1e-12);
        assert_vec3_near(found.normal, b.piece.plane.normal, 0);
        lob_shape_release(a.shape);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SEEDED(every_pair_of_kinds_agrees_with_the_search, 100),
                                       SEEDED(a_plane_is_as_far_as_the_lowest_corner, 20)};
    return RUN_TESTS(tests, argc, argv);
}
