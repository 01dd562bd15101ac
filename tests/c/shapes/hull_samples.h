/// Hulls and boxes for tests, and rounding as in a model file.
#ifndef TESTS_SHAPES_HULL_SAMPLES_H
#define TESTS_SHAPES_HULL_SAMPLES_H

#include "../geometry/samples.h"

#include "shapes/hull.h"

static inline LobShape hull_of(const LobVec3 *points, size_t count) {
    LobShape shape = {0};
    LobError error;
    if (!lob_shape_from_points(NULL, points, count, &shape, &error)) fail_msg("%s", error.message);
    return shape;
}

static inline LobShape box_shape(LobVec3 center, LobVec3 size, LobQuat rotation) {
    return (LobShape){LOB_SHAPE_BOX, .box = {center, size, rotation}};
}

static inline LobShape box_as_hull(LobBox box) {
    LobVec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = box_to_world(
            &box, lob_vec3_mul(box.size, lob_vec3(i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5)));
    return hull_of(corners, 8);
}

/// `volatile` makes sure that the rounding happens.
static inline LobVec3 as_float32(LobVec3 v) {
    volatile float x = (float)v.x, y = (float)v.y, z = (float)v.z;
    return lob_vec3(x, y, z);
}

#endif
