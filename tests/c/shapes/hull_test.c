/// Convex hulls: their structure on degenerate input, their searches and their shape queries.
#include "hull_samples.h"

#include <string.h>

enum { MAX_POINTS = 200000 };
static LobVec3 points[MAX_POINTS];

static void check_face(const LobHull *hull, const HullFace *face, double tolerance) {
    assert_near(lob_vec3_length(face->plane.normal), 1, 1e-14);
    for (uint32_t i = 0; i < face->count; i++) {
        Triangle turn = {hull_corner(hull, face, i), hull_corner(hull, face, (i + 1) % face->count),
                         hull_corner(hull, face, (i + 2) % face->count)};
        assert_near(plane_distance(&face->plane, turn.a), 0, tolerance);
        assert_true(lob_vec3_dot(triangle_cross(&turn), face->plane.normal) > 0);
    }
    for (size_t i = 0; i < hull->vertex_count; i++)
        assert_true(plane_distance(&face->plane, hull->vertices[i]) <= 2 * tolerance);
}

/// Makes the hull of the first `count` points, and checks that it is closed and convex, holds the points, and finds
/// their extremes. `precision` is relative to its size.
static LobShape checked_hull(size_t count, double precision) {
    LobShape shape = hull_of(points, count);
    const LobHull *hull = shape.hull;
    LobBounds bounds = bounds_of(points, count);
    double size = lob_vec3_distance(bounds.min, bounds.max), tolerance = precision * size;
    assert_int_equal(hull->vertex_count + hull->face_count, hull->corner_count / 2 + 2);
    assert_int_equal(lob_mesh_data(lob_hull_mesh(hull))->edge_count, hull->corner_count / 2);
    for (size_t i = 0; i < hull->face_count; i++) check_face(hull, &hull->faces[i], tolerance);
    for (size_t i = 0; i < count; i += 1 + count / 2000)
        assert_true(lob_shape_distance(&shape, points[i]) <= 3 * tolerance);
    LobRandom random = lob_random_seeded(1);
    for (size_t round = 0; round < 60 && hull->face_count > 0; round++) {
        LobVec3 direction = hull->faces[round % hull->face_count].plane.normal;
        direction = lob_vec3_add_scaled(lob_vec3_scale(direction, round % 2 ? 1 : -1), lob_random_direction(&random),
                                        pow(10, 1 - (double)(round % 15)));
        LobPlane support = {hull_support(hull, direction), lob_vec3_normalized(direction)};
        for (size_t i = 0; i < hull->vertex_count; i++)
            assert_true(plane_distance(&support, hull->vertices[i]) <= 1e-9 * size);
    }
    for (size_t i = 0; precision < 1e-9 && i < hull->face_count; i++)
        assert_ptr_equal(hull_support_face(hull, hull->faces[i].plane.normal), &hull->faces[i]);
    return shape;
}

static void check_counts(size_t count, double precision, size_t vertices, size_t faces) {
    LobShape shape = checked_hull(count, precision);
    assert_int_equal(shape.hull->vertex_count, vertices);
    assert_int_equal(shape.hull->face_count, faces);
    lob_shape_release(shape);
}

static size_t fill_grid(int side, int layers) {
    size_t count = 0;
    for (int x = 0; x < side; x++)
        for (int y = 0; y < side; y++)
            for (int z = 0; z < layers; z++) points[count++] = lob_vec3(x, y, z);
    return count;
}

/// With the centre of each ring.
static size_t fill_cylinder(int sides, int rings) {
    size_t count = 0;
    for (int ring = 0; ring < rings; ring++) {
        double z = (double)ring / rings;
        points[count++] = lob_vec3(0, 0, z);
        for (int i = 0; i < sides; i++)
            points[count++] = lob_vec3(cos(2 * LOB_PI * i / sides), sin(2 * LOB_PI * i / sides), z);
    }
    return count;
}

/// Also shuffles them.
static void turn_points(LobRandom *random, size_t count, double scale, double offset, bool rounded) {
    LobQuat turn = random_turn(random);
    for (size_t i = 0; i < count; i++) {
        LobVec3 point = lob_vec3_add_scaled(lob_vec3(offset, -offset, offset), lob_quat_rotate(turn, points[i]), scale);
        size_t other = lob_random_up_to(random, i);
        points[i] = points[other];
        points[other] = rounded ? as_float32(point) : point;
    }
}

static void grids_and_cylinders_keep_only_their_corners(void **state) {
    (void)state;
    check_counts(fill_grid(2, 2), 1e-15, 8, 6);
    check_counts(fill_grid(50, 50), 1e-15, 8, 6);
    check_counts(fill_grid(300, 1), 1e-15, 4, 2);
    check_counts(fill_cylinder(1000, 3), 1e-13, 2000, 1002);
    size_t count = fill_cylinder(64, 2);
    memcpy(points + count, points, count * sizeof *points);
    check_counts(2 * count, 1e-14, 128, 66);
}

static void turning_scaling_and_rounding_change_no_counts(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(2);
    for (int round = 0; round < 240; round++) {
        bool rounded = round % 2, is_flat = round % 3 == 0, is_grid = round % 5 < 2;
        double scale = pow(10, round % 11 - 4), offset = !rounded && round % 4 == 0 ? 1e6 * scale : 0;
        size_t count =
            is_grid ? fill_grid(2 + round % 7, is_flat ? 1 : 5) : fill_cylinder(64, is_flat ? 1 : 2 + round % 7);
        size_t sides = is_grid ? 4 : 64;
        turn_points(&random, count, scale, offset, rounded);
        check_counts(count,
                     rounded  ? 5e-7
                     : offset ? 1e-9
                              : 1e-13,
                     is_flat ? sides : 2 * sides, is_flat ? 2 : sides + 2);
    }
}

/// Noise near the tolerance may split faces, but must not break the hull.
static void any_noise_gives_a_sound_hull(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(3);
    for (int round = 0; round < 300; round++) {
        int layers = round % 3 == 0 ? 1 : 6;
        size_t count = round % 2 ? fill_grid(6, layers) : fill_cylinder(40, layers);
        memcpy(points + count, points, count * sizeof *points);
        double noise = pow(10, lob_random_uniform(&random, -8, -3));
        for (size_t i = 0; i < 2 * count; i++) points[i] = lob_vec3_add(points[i], random_point(&random, noise));
        turn_points(&random, 2 * count, 1, 0, false);
        lob_shape_release(checked_hull(2 * count, 1e-6));
    }
}

static void thin_solids_stay_solid(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(4);
    for (int round = 0; round < 400; round++) {
        size_t count = fill_grid(4, 4);
        for (size_t i = 0; i < count; i++) points[i] = lob_vec3_mul(points[i], lob_vec3(1e6, round % 2 ? 1e6 : 2, 2));
        turn_points(&random, count, 1, 0, false);
        check_counts(count, 1e-9, 8, 6);
    }
}

static void clouds_are_held_up_to_the_limit(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(5);
    for (size_t i = 0; i < MAX_POINTS; i++) points[i] = random_point(&random, 1);
    lob_shape_release(checked_hull(MAX_POINTS, 1e-6));
    for (size_t i = 0; i < MAX_POINTS; i++) points[i] = lob_random_direction(&random);
    LobShape shape = checked_hull(1000, 1e-6);
    assert_int_equal(shape.hull->vertex_count, 1000);
    lob_shape_release(shape);
    lob_shape_release(hull_of(points, LOB_MAX_HULL_VERTICES));
    LobError error;
    assert_false(lob_shape_from_points(NULL, points, LOB_MAX_HULL_VERTICES + 100, &shape, NULL));
    assert_false(lob_shape_from_points(NULL, points, MAX_POINTS, &shape, &error));
    assert_non_null(strstr(error.message, "limit of 4096"));
    lob_shape_release(checked_hull(fill_cylinder(100000, 1), 1e-6));
}

static void bad_points_are_refused(void **state) {
    (void)state;
    const struct {
        LobVec3 points[3];
        size_t count;
        const char *message;
    } cases[] = {{{{0, 0, 0}, {1, 0, 0}}, 2, "at least 3"},
                 {{{1, 2, 3}, {1, 2, 3}, {1, 2, 3}}, 3, "one line"},
                 {{{0.1, 0.2, 0.3}, {0.2, 0.4, 0.6}, {0.3, 0.6, 0.9}}, 3, "one line"},
                 {{{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}}, 3, "not finite"},
                 {{{0, 0, 0}, {1e31, 0, 0}, {0, 1e31, 0}}, 3, "beyond the limit"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        LobShape shape;
        LobError error;
        assert_false(lob_shape_from_points(NULL, cases[i].points, cases[i].count, &shape, &error));
        assert_non_null(strstr(error.message, cases[i].message));
    }
}

static void a_pyramid_has_its_centroid_a_quarter_up(void **state) {
    (void)state;
    LobShape shape = hull_of((LobVec3[]){{-3, 0, -3}, {3, 0, -3}, {3, 0, 3}, {-3, 0, 3}, {0, 4, 0}}, 5);
    assert_vec3_near(shape.hull->center, lob_vec3(0, 1, 0), 1e-15);
    assert_near(shape.hull->inner_radius, 1, 1e-15);
    assert_vec3_near(hull_nearest_face(shape.hull, lob_vec3(1, 2, 0))->plane.normal, lob_vec3(0.8, 0.6, 0), 1e-15);
    assert_vec3_near(hull_support_face(shape.hull, lob_vec3(1, -9, 2))->plane.normal, lob_vec3(0, -1, 0), 0);
    lob_shape_release(shape);
}

/// Half the rounds are 2D: a rectangle, with points and rays in its plane.
static void a_box_and_its_hull_give_the_same_answers(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(6);
    for (int round = 0; round < 200; round++) {
        LobShape box = random_shape(&random, LOB_SHAPE_BOX);
        if (round % 2) {
            box.box.size.z = box.box.center.z = 0;
            box.box.rotation = lob_quat_axis_angle(lob_vec3(0, 0, 1), round);
        }
        LobShape hull = box_as_hull(box.box);
        for (int i = 0; i < 40; i++) {
            LobRay ray = {random_point(&random, 1.5), lob_random_direction(&random), 3};
            if (i == 0) ray.origin = box.box.center;
            if (round % 2 && i % 2 == 0) ray.origin.z = ray.direction.z = 0;
            ray.direction = lob_vec3_normalized(ray.direction);
            assert_near(lob_shape_distance(&hull, ray.origin), lob_shape_distance(&box, ray.origin), 1e-12);
            if (i > 0)
                assert_vec3_near(lob_shape_closest(&hull, ray.origin), lob_shape_closest(&box, ray.origin), 1e-12);
            assert_int_equal(lob_shape_contains(&hull, ray.origin), lob_shape_contains(&box, ray.origin));
            LobRayHit ours = {0}, theirs = {0};
            assert_int_equal(lob_shape_raycast(&hull, ray, &ours), lob_shape_raycast(&box, ray, &theirs));
            assert_near(ours.distance, theirs.distance, 1e-9);
            assert_vec3_near(ours.normal, theirs.normal, 1e-9);
            LobShape other = random_shape(&random, (LobShapeKind)(i % 4));
            LobShape twin = other.kind == LOB_SHAPE_BOX ? box_as_hull(other.box) : other;
            assert_int_equal(lob_shape_overlaps(&hull, &twin), lob_shape_overlaps(&box, &other));
            lob_shape_release(twin);
        }
        lob_shape_release(hull);
    }
}

static bool is_convex(LobMesh *mesh) {
    LobShape shape = shape_of(mesh, NULL), hull = {0};
    LobError error;
    bool convex = hull_of_convex_mesh(NULL, shape.mesh, &hull, &error);
    if (!convex) assert_non_null(strstr(error.message, "hull"));
    lob_shape_release(shape);
    lob_shape_release(hull);
    return convex;
}

static void only_convex_meshes_pass_for_hulls(void **state) {
    (void)state;
    assert_true(is_convex(lob_mesh_box(NULL, lob_vec3(1, 2, 3), (int[]){3, 2, 1}, NULL)));
    assert_true(is_convex(lob_mesh_capsule(NULL, 1, 4, 24, NULL)));
    assert_true(is_convex(lob_mesh_icosphere(NULL, 1, 3, NULL)));
    assert_true(is_convex(lob_mesh_plane(NULL, lob_vec2(1, 2), (int[]){2, 2}, lob_vec3(1, 1, 0), NULL)));
    assert_false(is_convex(lob_mesh_torus(NULL, 1, 0.4, 12, 8, NULL)));
    assert_false(is_convex(lob_mesh_extrude(NULL, (LobVec2[]){{0, 0}, {2, 0}, {2, 2}, {1, 1.99}, {0, 2}}, 5, 1, NULL)));
    LobSphereMeshDef bowl = lob_sphere_mesh_default();
    bowl.theta_length = LOB_PI / 2;
    assert_false(is_convex(lob_mesh_sphere(NULL, bowl, NULL)));
}

static bool make_hulls(const LobContext *context) {
    LobShape solid = {0}, polygon = {0}, again = {0};
    bool made = lob_shape_from_points(context, points, fill_cylinder(9, 4), &solid, NULL) &&
                lob_shape_from_points(context, points, fill_cylinder(9, 1), &polygon, NULL) &&
                hull_of_convex_mesh(context, solid.hull->surface.mesh, &again, NULL);
    if (made) assert_true(lob_shape_equal(&solid, &again) && !lob_shape_equal(&solid, &polygon));
    lob_shape_release(lob_shape_retain(solid));
    lob_shape_release(solid);
    lob_shape_release(polygon);
    lob_shape_release(again);
    return made;
}

static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    fail_each_allocation(make_hulls);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(grids_and_cylinders_keep_only_their_corners),
                                       cmocka_unit_test(turning_scaling_and_rounding_change_no_counts),
                                       cmocka_unit_test(any_noise_gives_a_sound_hull),
                                       cmocka_unit_test(thin_solids_stay_solid),
                                       cmocka_unit_test(clouds_are_held_up_to_the_limit),
                                       cmocka_unit_test(bad_points_are_refused),
                                       cmocka_unit_test(a_pyramid_has_its_centroid_a_quarter_up),
                                       cmocka_unit_test(a_box_and_its_hull_give_the_same_answers),
                                       cmocka_unit_test(only_convex_meshes_pass_for_hulls),
                                       cmocka_unit_test(failed_allocations_leak_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
