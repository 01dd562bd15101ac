/// Ray casts and point queries on shapes, against independent methods.
#include "../geometry/samples.h"

#include "geometry/closest.h"

/// The distance along the ray to the surface, in steps too short to cross it. Infinite for a miss, and NaN for a ray
/// that only grazes.
static double sphere_trace(const LobShape *shape, LobRay ray) {
    double t = 0;
    for (int step = 0; step < 500; step++) {
        double gap = fabs(lob_shape_distance(shape, lob_vec3_add_scaled(ray.origin, ray.direction, t)));
        if (gap < 1e-11) return t;
        t += gap;
        if (t > ray.max_distance) return INFINITY;
    }
    return NAN;
}

static LobRay random_ray(LobRandom *random, int round) {
    static const LobVec3 axes[] = {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}};
    LobVec3 origin = random_point(random, 1.5);
    return (LobRay){origin, round % 5 == 0 ? axes[round % 3] : lob_random_direction(random), 3};
}

static void rays_agree_with_marching(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    int hits = 0;
    for (int round = 0; round < 8000; round++) {
        LobShape shape = random_shape(&random, (LobShapeKind)(round % 4));
        LobRay ray = random_ray(&random, round);
        double wanted = sphere_trace(&shape, ray);
        if (isnan(wanted)) continue;
        LobRayHit hit;
        assert_int_equal(lob_shape_raycast(&shape, ray, &hit), isfinite(wanted));
        if (!isfinite(wanted)) continue;
        hits++;
        assert_near(hit.distance, wanted, 1e-8);
        assert_vec3_near(hit.point, lob_vec3_add_scaled(ray.origin, ray.direction, wanted), 1e-8);
        assert_near(lob_shape_distance(&shape, lob_vec3_add_scaled(hit.point, hit.normal, 0.25)), 0.25, 1e-9);
    }
    assert_true(hits > 1000);
}

static void the_closest_point_is_on_the_surface_and_none_is_nearer(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(2);
    for (int round = 0; round < 4000; round++) {
        LobShape shape = random_shape(&random, (LobShapeKind)(round % 4));
        LobVec3 point = random_point(&random, 1.5);
        if (round % 8 == 3) point = lob_vec3_lerp(shape.capsule.a, shape.capsule.b, 0.3);
        LobVec3 closest = lob_shape_closest(&shape, point), other = lob_shape_closest(&shape, random_point(&random, 2));
        double distance = lob_shape_distance(&shape, point);
        assert_near(lob_shape_distance(&shape, closest), 0, 1e-12);
        assert_near(lob_vec3_distance(point, closest), fabs(distance), 1e-12);
        assert_true(lob_vec3_distance(point, other) >= fabs(distance) - 1e-12);
        assert_true(bounds_overlap(bounds_grown(lob_shape_bounds(&shape), 1e-12), (LobBounds){closest, closest}));
    }
}

static void a_box_and_its_mesh_give_the_same_answers(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(3);
    for (int round = 0; round < 100; round++) {
        LobShape box = random_shape(&random, LOB_SHAPE_BOX), mesh = box_as_mesh(box.box);
        for (int i = 0; i < 40; i++) {
            LobRay ray = random_ray(&random, i);
            assert_near(lob_shape_distance(&mesh, ray.origin), lob_shape_distance(&box, ray.origin), 1e-12);
            assert_int_equal(lob_shape_contains(&mesh, ray.origin), lob_shape_contains(&box, ray.origin));
            LobRayHit ours = {0}, theirs = {0};
            assert_int_equal(lob_shape_raycast(&mesh, ray, &ours), lob_shape_raycast(&box, ray, &theirs));
            assert_near(ours.distance, theirs.distance, 1e-9);
            assert_vec3_near(ours.normal, theirs.normal, 1e-9);
        }
        lob_shape_release(mesh);
    }
}

/// By Cramer's rule.
static double ray_to_triangle(LobRay ray, Triangle t) {
    LobVec3 normal = triangle_cross(&t), offset = lob_vec3_sub(ray.origin, t.a),
            turn = lob_vec3_cross(offset, ray.direction);
    double det = -lob_vec3_dot(ray.direction, normal), distance = lob_vec3_dot(offset, normal) / det;
    double u = lob_vec3_dot(lob_vec3_sub(t.c, t.a), turn) / det, v = -lob_vec3_dot(lob_vec3_sub(t.b, t.a), turn) / det;
    return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : INFINITY;
}

static void a_mesh_agrees_with_trying_every_triangle(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(4);
    LobMatrix matrix = lob_mat4_compose((LobPose){{0.1, 0.2, 0}, random_turn(&random), {1, 2, -1}});
    LobShape shape = shape_of(lob_mesh_torus(NULL, 1, 0.4, 17, 9, NULL), &matrix);
    const LobMeshData *data = lob_mesh_data(lob_mesh_shape_mesh(shape.mesh));
    for (int round = 0; round < 500; round++) {
        LobRay ray = random_ray(&random, round);
        double first = INFINITY, nearest = INFINITY;
        int crossings = 0;
        for (size_t i = 0; i < data->triangle_count; i++) {
            Triangle triangle = mesh_triangle(data, i);
            crossings += isfinite(ray_to_triangle(ray, triangle));
            first = fmin(first, ray_to_triangle(ray, triangle));
            nearest = fmin(nearest, lob_vec3_distance(ray.origin, closest_on_triangle(&triangle, ray.origin)));
        }
        LobRayHit hit;
        assert_int_equal(lob_shape_raycast(&shape, ray, &hit), first <= ray.max_distance);
        if (first <= ray.max_distance) assert_near(hit.distance, first, 1e-10);
        assert_near(lob_shape_distance(&shape, ray.origin), crossings % 2 ? -nearest : nearest, 1e-12);
    }
    lob_shape_release(shape);
}

static void no_ray_slips_through_an_edge_or_a_vertex(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(5);
    LobShape shapes[] = {shape_of(lob_mesh_icosphere(NULL, 1, 5, NULL), NULL),
                         shape_of(lob_mesh_box(NULL, lob_vec3(1, 1, 1), (int[]){7, 6, 5}, NULL), NULL)};
    for (int i = 0; i < 2; i++) {
        const LobMeshData *data = lob_mesh_data(lob_mesh_shape_mesh(shapes[i].mesh));
        for (size_t j = 0; j < 4 * data->edge_count; j++) {
            LobEdge edge = data->edges[j / 4];
            LobVec3 target = lob_vec3_lerp(data->vertices[edge.a], data->vertices[edge.b], j % 2 ? 0.5 : 0);
            LobVec3 origin = j % 4 < 2 ? lob_vec3(0, 0, 0) : random_point(&random, 0.4);
            LobRayHit hit;
            assert_true(lob_shape_raycast(
                &shapes[i], (LobRay){origin, lob_vec3_normalized(lob_vec3_sub(target, origin)), INFINITY}, &hit));
            assert_vec3_near(hit.point, target, 1e-12);
        }
        lob_shape_release(shapes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rays_agree_with_marching),
                                       cmocka_unit_test(the_closest_point_is_on_the_surface_and_none_is_nearer),
                                       cmocka_unit_test(a_box_and_its_mesh_give_the_same_answers),
                                       cmocka_unit_test(a_mesh_agrees_with_trying_every_triangle),
                                       cmocka_unit_test(no_ray_slips_through_an_edge_or_a_vertex)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
