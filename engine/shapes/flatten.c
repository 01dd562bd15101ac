#include "shapes/flatten.h"

#include "base/context.h"
#include "base/elementary/real.h"
#include "base/error.h"
#include "base/numbers.h"
#include "geometry/convex/polygon.h"
#include "shapes/hull.h"
#include "shapes/mesh_outline.h"
#include "shapes/polytope.h"

/// A direction is along Z if the sine of the angle between them is at most this. It covers a float32 quaternion.
static const double ALONG_Z_TOLERANCE = 5e-7;

static LobVec3 projected(LobVec3 point) {
    return lob_vec3(point.x, point.y, 0);
}

static bool is_along_z(LobVec3 unit) {
    return lob_vec3_length(projected(unit)) <= ALONG_Z_TOLERANCE;
}

static double prism_half_depth(LobBounds outline) {
    return PRISM_DEPTH_RATIO * greater(outline.max.x - outline.min.x, outline.max.y - outline.min.y) / 2;
}

/// The rotation about Z that takes X to the line of `direction`.
static LobQuat turn_to_line(LobVec3 direction) {
    if (direction.y == 0) return lob_quat_identity();
    double angle = real_atan2(direction.x < 0 ? -direction.y : direction.y, fabs(direction.x));
    SinCos half = real_sincos(angle / 2);
    return (LobQuat){0, 0, half.sin, half.cos};
}

static LobShape box_prism(LobVec3 center, double width, double height, LobQuat rotation) {
    LobShape prism = {LOB_SHAPE_BOX, .box = {{0, 0, 0}, {width, height, 0}, rotation}};
    prism.box.size.z = 2 * prism_half_depth(lob_shape_bounds(&prism));
    prism.box.center = projected(center);
    return prism;
}

/// The prism on the convex outline of the points, which it overwrites.
static bool flatten_points(const LobContext *context, LobVec3 *points, size_t count, LobShape *flat, LobError *error) {
    for (size_t i = 0; i < count; i++) points[i].z = 0;
    Span span = span_of(points, count);
    if (span.dimensions < 2) {
        LobVec3 a = points[span.simplex[0]], b = points[span.simplex[1]];
        *flat = box_prism(lob_vec3_lerp(a, b, 0.5), lob_vec3_distance(a, b), 0, turn_to_line(lob_vec3_sub(b, a)));
        return true;
    }
    span.normal = lob_vec3(0, 0, 1);
    count = convex_polygon(points, count, &span);
    LobContext scratch = scratch_of(context);
    Polyhedron prism;
    bool made = polyhedron_of_prism(&scratch, points, count, prism_half_depth(span.bounds), &prism)
                    ? hull_of_polyhedron(context, &prism, flat, error)
                    : error_no_memory(error);
    polyhedron_free(&scratch, &prism);
    return made;
}

static bool flatten_box(const LobContext *context, const LobBox *box, LobShape *flat, LobError *error) {
    if (box->rotation.x == 0 && box->rotation.y == 0) {
        *flat = box_prism(box->center, box->size.x, box->size.y, box->rotation);
        return true;
    }
    Polytope polytope = polytope_of_box(box);
    for (int axis = 0; axis < 3; axis++) {
        if (!is_along_z(polytope.edges[axis])) continue;
        int across = (axis + 1) % 3, up = (axis + 2) % 3;
        if (fabs(polytope.edges[up].x) > fabs(polytope.edges[across].x)) across = up, up = (axis + 1) % 3;
        *flat = box_prism(box->center, lob_vec3_component(box->size, across), lob_vec3_component(box->size, up),
                          turn_to_line(polytope.edges[across]));
        return true;
    }
    return flatten_points(context, polytope.corners, 8, flat, error);
}

static bool flatten_hull(const LobContext *context, const LobHull *hull, LobShape *flat, LobError *error) {
    LobContext scratch = scratch_of(context);
    LobVec3 *points = memory_allocate(&scratch, hull->vertex_count, sizeof *points);
    if (!points) return error_no_memory(error);
    for (size_t i = 0; i < hull->vertex_count; i++) points[i] = hull->vertices[i];
    bool made = flatten_points(context, points, hull->vertex_count, flat, error);
    memory_free(&scratch, points, hull->vertex_count, sizeof *points);
    return made;
}

static bool flatten_plane(LobPlane plane, LobShape *flat, LobError *error) {
    if (is_along_z(plane.normal)) return error_set(error, "a plane that faces along Z has no line in a flat world");
    LobVec3 normal = plane.normal.z == 0 ? plane.normal : lob_vec3_normalized(projected(plane.normal));
    double shift = plane.point.z * plane.normal.z / lob_vec3_length(projected(plane.normal));
    *flat = (LobShape){LOB_SHAPE_PLANE, .plane = {projected(lob_vec3_add_scaled(plane.point, normal, shift)), normal}};
    return true;
}

bool shape_flatten(const LobContext *context, const LobShape *shape, LobShape *flat, LobError *error) {
    switch (shape->kind) {
    case LOB_SHAPE_PLANE: return flatten_plane(shape->plane, flat, error);
    case LOB_SHAPE_BOX: return flatten_box(context, &shape->box, flat, error);
    case LOB_SHAPE_HULL: return flatten_hull(context, shape->hull, flat, error);
    case LOB_SHAPE_MESH: return mesh_outline(context, shape->mesh, flat, error);
    case LOB_SHAPE_SPHERE:
        *flat = *shape;
        flat->sphere.center.z = 0;
        break;
    case LOB_SHAPE_CAPSULE:
        *flat = *shape;
        flat->capsule.a.z = flat->capsule.b.z = 0;
        break;
    }
    return true;
}
