/// Closest points of segments, triangles and boxes. Degenerate segments and triangles are allowed.
#ifndef GEOMETRY_CLOSEST_H
#define GEOMETRY_CLOSEST_H

#include "geometry/bounds.h"

#include <lob/shape.h>

typedef struct Segment {
    LobVec3 a, b;
} Segment;

typedef struct Triangle {
    LobVec3 a, b, c;
} Triangle;

/// The closest points on a function's first and second arguments. If the two intersect, the points differ only by
/// rounding.
typedef struct PointPair {
    LobVec3 first, second;
} PointPair;

static inline double pair_distance(PointPair pair) {
    return lob_vec3_distance(pair.first, pair.second);
}

/// The normal on the counter-clockwise side, with a length of twice the area.
static inline LobVec3 triangle_cross(const Triangle *triangle) {
    return lob_vec3_cross(lob_vec3_sub(triangle->b, triangle->a), lob_vec3_sub(triangle->c, triangle->a));
}

static inline LobBounds triangle_bounds(const Triangle *triangle) {
    return bounds_with_point(bounds_with_point((LobBounds){triangle->a, triangle->a}, triangle->b), triangle->c);
}

static inline Triangle mesh_triangle(const LobMeshData *data, size_t index) {
    const uint32_t *corners = data->triangles[index].corners;
    return (Triangle){data->vertices[data->corners[corners[0]].vertex],
                      data->vertices[data->corners[corners[1]].vertex],
                      data->vertices[data->corners[corners[2]].vertex]};
}

/// In a box's local space, the box is centred on the origin and aligned with the axes: see `box_local_bounds`.
static inline LobVec3 box_to_local(const LobBox *box, LobVec3 point) {
    return lob_quat_rotate(lob_quat_conjugate(box->rotation), lob_vec3_sub(point, box->center));
}

static inline LobVec3 box_to_world(const LobBox *box, LobVec3 point) {
    return lob_vec3_add(box->center, lob_quat_rotate(box->rotation, point));
}

static inline LobBounds box_local_bounds(const LobBox *box) {
    return bounds_around(lob_vec3(0, 0, 0), lob_vec3_scale(box->size, 0.5));
}

/// `shape` is a capsule, or a sphere, which becomes a capsule of zero length.
static inline LobCapsule shape_as_capsule(const LobShape *shape) {
    if (shape->kind == LOB_SHAPE_CAPSULE) return shape->capsule;
    return (LobCapsule){shape->sphere.center, shape->sphere.center, shape->sphere.radius};
}

/// Signed: negative behind the plane.
static inline double plane_distance(const LobPlane *plane, LobVec3 point) {
    return lob_vec3_dot(lob_vec3_sub(point, plane->point), plane->normal);
}

LobVec3 closest_on_segment(Segment segment, LobVec3 point);
LobVec3 closest_on_triangle(const Triangle *triangle, LobVec3 point);
PointPair closest_between_segments(Segment first, Segment second);
PointPair closest_segment_triangle(Segment segment, const Triangle *triangle);
/// The box is solid.
PointPair closest_segment_bounds(Segment segment, LobBounds bounds);

#endif
