/// Seeded random points, rotations and shapes.
#ifndef TESTS_GEOMETRY_SAMPLES_H
#define TESTS_GEOMETRY_SAMPLES_H

#include "../support.h"

static inline LobVec3 random_point(LobRandom *random, double extent) {
    double x = lob_random_uniform(random, -extent, extent), y = lob_random_uniform(random, -extent, extent);
    return lob_vec3(x, y, lob_random_uniform(random, -extent, extent));
}

static inline LobQuat random_turn(LobRandom *random) {
    LobVec3 axis = lob_random_direction(random);
    return lob_quat_axis_angle(axis, lob_random_uniform(random, 0, 2 * LOB_PI));
}

/// `kind` is not a mesh. A quarter of the boxes are axis-aligned, and a quarter of the capsules are vertical.
static inline LobShape random_shape(LobRandom *random, LobShapeKind kind) {
    LobVec3 center = random_point(random, 1), direction = lob_random_direction(random);
    LobVec3 size = lob_vec3_add(lob_vec3_abs(random_point(random, 2)), lob_vec3(0.1, 0.1, 0.1));
    bool upright = lob_random_up_to(random, 3) == 0;
    switch (kind) {
    case LOB_SHAPE_PLANE: return (LobShape){kind, .plane = {center, direction}};
    case LOB_SHAPE_SPHERE: return (LobShape){kind, .sphere = {center, size.x / 2}};
    case LOB_SHAPE_BOX:
        return (LobShape){kind, .box = {center, size, upright ? lob_quat_identity() : random_turn(random)}};
    default:
        return (LobShape){
            kind, .capsule = {center, lob_vec3_add_scaled(center, upright ? lob_vec3(0, 1, 0) : direction, size.y),
                              size.x / 3}};
    }
}

/// Releases the caller's reference to the mesh.
static inline LobShape shape_of(LobMesh *mesh, const LobMatrix *matrix) {
    LobShape shape = {0};
    assert_non_null(mesh);
    assert_true(lob_shape_from_mesh(NULL, mesh, matrix, &shape, NULL));
    lob_mesh_release(mesh);
    return shape;
}

/// The same solid as a mesh shape, whose queries run different code.
static inline LobShape box_as_mesh(LobBox box) {
    LobMatrix matrix = lob_mat4_compose((LobPose){box.center, box.rotation, box.size});
    return shape_of(lob_mesh_box(NULL, lob_vec3(1, 1, 1), (int[]){1, 2, 1}, NULL), &matrix);
}

#endif
