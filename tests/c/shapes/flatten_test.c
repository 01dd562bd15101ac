/// The stand-ins for shapes in a flat world.
#include "hull_samples.h"

#include "shapes/flatten.h"

static const LobVec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

/// Releases the shape.
static LobShape flattened(LobShape shape) {
    LobShape flat = {0};
    assert_true(shape_flatten(NULL, &shape, &flat, NULL));
    lob_shape_release(shape);
    return flat;
}

static void round_shapes_and_planes_move_to_the_plane(void **state) {
    (void)state;
    assert_vec3_near(flattened((LobShape){LOB_SHAPE_SPHERE, .sphere = {{1, 2, 3}, 1}}).sphere.center, lob_vec3(1, 2, 0),
                     0);
    LobCapsule capsule = flattened((LobShape){LOB_SHAPE_CAPSULE, .capsule = {{1, 0, 3}, {0, 1, -3}, 1}}).capsule;
    assert_vec3_near(capsule.a, X, 0);
    assert_vec3_near(capsule.b, Y, 0);
    LobPlane plane = flattened((LobShape){LOB_SHAPE_PLANE, .plane = {{0, 1, 3}, {0, 0.6, 0.8}}}).plane;
    assert_vec3_near(plane.normal, Y, 1e-15);
    assert_vec3_near(plane.point, lob_vec3(0, 5, 0), 1e-14);
    LobShape flat;
    assert_false(shape_flatten(NULL, &(LobShape){LOB_SHAPE_PLANE, .plane = {X, Z}}, &flat, NULL));
}

static void a_box_with_an_edge_along_z_stays_a_box(void **state) {
    (void)state;
    LobQuat quarter = lob_quat_axis_angle(X, LOB_PI / 2), spin = lob_quat_axis_angle(Z, 0.3);
    LobShape wanted = box_shape(lob_vec3(1, 2, 0), lob_vec3(4, 2, 6), lob_quat_identity());
    LobShape flat = flattened(box_shape(lob_vec3(1, 2, 3), lob_vec3(4, 2, 0), lob_quat_identity()));
    assert_true(lob_shape_equal(&flat, &wanted));
    flat = flattened(box_shape(lob_vec3(1, 2, 3), lob_vec3(4, 9, 2), lob_quat_mul(spin, quarter)));
    assert_true(flat.kind == LOB_SHAPE_BOX && flat.box.rotation.x == 0 && flat.box.rotation.y == 0);
    assert_near(lob_quat_angle(flat.box.rotation, spin), 0, 1e-15);
    assert_vec3_near(flat.box.size, lob_vec3(4, 2, 1.5 * (4 * cos(0.3) + 2 * sin(0.3))), 1e-14);
}

static void a_prism_is_the_shadow_of_its_solid(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    for (int round = 0; round < 200; round++) {
        LobShape box = random_shape(&random, LOB_SHAPE_BOX);
        if (round % 3 == 0) box.box.size.z = 0;
        LobShape flat = flattened(round % 2 ? box : box_as_hull(box.box));
        LobBounds bounds = lob_shape_bounds(&box);
        LobVec3 size = lob_vec3_sub(bounds.max, bounds.min);
        assert_near(lob_shape_bounds(&flat).min.z, -0.75 * fmax(size.x, size.y), 1e-12);
        for (int i = 0; i < 50; i++) {
            LobVec3 point = lob_vec3_mul(random_point(&random, 1.5), lob_vec3(1, 1, 0));
            LobRayHit hit;
            assert_int_equal(lob_shape_contains(&flat, point),
                             lob_shape_raycast(&box, (LobRay){{point.x, point.y, -9}, Z, INFINITY}, &hit));
        }
        lob_shape_release(flat);
    }
}

static void an_edge_on_polygon_becomes_a_box_with_no_thickness(void **state) {
    (void)state;
    LobShape flat = flattened(hull_of((LobVec3[]){{0, 0, 0}, {4, 3, 0}, {2, 1.5, 7}}, 3));
    assert_int_equal(flat.kind, LOB_SHAPE_BOX);
    assert_vec3_near(flat.box.size, lob_vec3(5, 0, 6), 1e-14);
    assert_vec3_near(box_to_world(&flat.box, lob_vec3(2.5, 0, 0)), lob_vec3(4, 3, 0), 1e-14);
}

/// Checks the number of segments, their total length, and the area that they wind round. Releases the mesh.
static void check_outline(LobMesh *mesh, size_t count, double length, double area) {
    LobShape flat = flattened(shape_of(mesh, NULL));
    assert_int_equal(flat.mesh->triangle_count, count);
    double total_length = 0, total_area = 0;
    for (const Triangle *t = flat.mesh->triangles; t < flat.mesh->triangles + count; t++) {
        assert_true(t->a.z == 0 && t->b.z == 0);
        total_length += lob_vec3_distance(t->a, t->b);
        total_area += lob_vec3_cross(t->a, t->b).z / 2;
    }
    assert_near(total_length, length, 1e-5 * length);
    if (area > 0) assert_near(total_area, area, 1e-5 * area);
    lob_shape_release(flat);
}

/// Releases the mesh.
static LobMesh *placed(LobMesh *mesh, LobVec3 position, LobQuat turn, bool rounded) {
    const LobMeshData *data = lob_mesh_data(mesh);
    LobVec3 *vertices = test_malloc(data->vertex_count * sizeof *vertices);
    for (size_t i = 0; i < data->vertex_count; i++) {
        vertices[i] = lob_vec3_add(position, lob_quat_rotate(turn, data->vertices[i]));
        if (rounded) vertices[i] = as_float32(vertices[i]);
    }
    LobMesh *result = lob_mesh_with_vertices(NULL, mesh, vertices, NULL);
    test_free(vertices);
    lob_mesh_release(mesh);
    return result;
}

static void an_extrusion_gives_its_outline_once(void **state) {
    (void)state;
    const LobVec2 ell[] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}};
    for (int round = 0; round < 100; round++) {
        double quarter = round % 4 == 3 ? (float)(LOB_PI / 2) : LOB_PI / 2;
        LobQuat turn = lob_quat_mul(lob_quat_axis_angle(Z, round), lob_quat_axis_angle(X, -quarter));
        check_outline(placed(lob_mesh_extrude(NULL, ell, 9, 2, NULL), X, turn, round % 2), 9, 10, 4);
        check_outline(placed(lob_mesh_cylinder(NULL, 1, 3, 64, NULL), X, turn, round % 2), 64, 128 * sin(LOB_PI / 64),
                      32 * sin(LOB_PI / 32));
    }
    check_outline(lob_mesh_box(NULL, lob_vec3(1, 2, 3), (int[]){2, 3, 4}, NULL), 10, 6, 2);
    check_outline(lob_mesh_sphere(NULL, lob_sphere_mesh_default(), NULL), 16, 16 * sin(LOB_PI / 16),
                  2 * sin(LOB_PI / 8));
}

static LobMesh *sheet(double width, LobVec3 normal, int segments) {
    return lob_mesh_plane(NULL, lob_vec2(width, width), (int[]){segments, segments}, normal, NULL);
}

static void a_sheet_gives_its_border_or_its_line(void **state) {
    (void)state;
    check_outline(sheet(2, Z, 3), 12, 8, 4);
    check_outline(sheet(2, lob_vec3_negate(Z), 3), 12, 8, 4);
    check_outline(sheet(2, Y, 1), 1, 2, 0);
    check_outline(sheet(2, Y, 4), 4, 2, 0);
    LobQuat turn = lob_quat_mul(lob_quat_axis_angle(Z, 1), lob_quat_axis_angle(Y, 0.5));
    check_outline(placed(sheet(2, Y, 5), X, turn, true), 1, 2 * (cos(0.5) + sin(0.5)), 0);
}

static LobMesh *cube_with_shelf(double width, double height) {
    LobMesh *parts[] = {lob_mesh_box(NULL, lob_vec3(2, 2, 2), (int[]){2, 2, 2}, NULL),
                        placed(sheet(width, Y, 1), lob_vec3(0, height, 0), lob_quat_identity(), false)};
    LobMesh *merged = lob_mesh_merge(NULL, (const LobMesh *const *)parts, 2, NULL);
    lob_mesh_release(parts[0]);
    lob_mesh_release(parts[1]);
    return merged;
}

static void an_edge_on_sheet_counts_only_if_it_sticks_out(void **state) {
    (void)state;
    check_outline(cube_with_shelf(1.5, 0.3), 8, 8, 4);
    check_outline(cube_with_shelf(1.5, 1), 8, 8, 4);
    check_outline(cube_with_shelf(3, 0.3), 9, 11, 0);
    check_outline(cube_with_shelf(1.5, 2), 9, 9.5, 0);
}

static bool flatten_each_kind(const LobContext *context) {
    LobBox box = {X, {1, 2, 3}, lob_quat_axis_angle(lob_vec3(1, 1, 0), 1)};
    LobShape shapes[] = {{LOB_SHAPE_BOX, .box = box}, box_as_hull(box), box_as_mesh(box)};
    bool made = true;
    for (int i = 0; i < 3; i++) {
        LobShape flat = {0};
        made &= shape_flatten(context, &shapes[i], &flat, NULL);
        lob_shape_release(flat);
        lob_shape_release(shapes[i]);
    }
    return made;
}

static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    fail_each_allocation(flatten_each_kind);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(round_shapes_and_planes_move_to_the_plane),
                                       cmocka_unit_test(a_box_with_an_edge_along_z_stays_a_box),
                                       cmocka_unit_test(a_prism_is_the_shadow_of_its_solid),
                                       cmocka_unit_test(an_edge_on_polygon_becomes_a_box_with_no_thickness),
                                       cmocka_unit_test(an_extrusion_gives_its_outline_once),
                                       cmocka_unit_test(a_sheet_gives_its_border_or_its_line),
                                       cmocka_unit_test(an_edge_on_sheet_counts_only_if_it_sticks_out),
                                       cmocka_unit_test(failed_allocations_leak_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
