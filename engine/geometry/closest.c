#include "geometry/closest.h"

/// The point at the fraction `numerator / denominator`, clamped to the segment. Gives the start for 0 / 0.
static LobVec3 point_along(Segment segment, double numerator, double denominator) {
    if (numerator <= 0) return segment.a;
    if (numerator >= denominator) return segment.b;
    return lob_vec3_add_scaled(segment.a, lob_vec3_sub(segment.b, segment.a), numerator / denominator);
}

static PointPair nearer(PointPair a, PointPair b) {
    return lob_vec3_length2(lob_vec3_sub(b.first, b.second)) < lob_vec3_length2(lob_vec3_sub(a.first, a.second)) ? b
                                                                                                                 : a;
}

LobVec3 closest_on_segment(Segment segment, LobVec3 point) {
    LobVec3 along = lob_vec3_sub(segment.b, segment.a);
    return point_along(segment, lob_vec3_dot(lob_vec3_sub(point, segment.a), along), lob_vec3_length2(along));
}

static Segment triangle_edge(const Triangle *triangle, int edge) {
    if (edge == 0) return (Segment){triangle->a, triangle->b};
    return edge == 1 ? (Segment){triangle->b, triangle->c} : (Segment){triangle->c, triangle->a};
}

LobVec3 closest_on_triangle(const Triangle *triangle, LobVec3 point) {
    LobVec3 cross = triangle_cross(triangle);
    PointPair best = {point, triangle->a};
    bool over_face = true;
    for (int i = 0; i < 3; i++) {
        Segment edge = triangle_edge(triangle, i);
        LobVec3 inward = lob_vec3_cross(cross, lob_vec3_sub(edge.b, edge.a));
        if (lob_vec3_dot(inward, lob_vec3_sub(point, edge.a)) > 0) continue;
        best = nearer(best, (PointPair){point, closest_on_segment(edge, point)});
        over_face = false;
    }
    if (!over_face) return best.second;
    LobPlane face = {triangle->a, lob_vec3_normalized(cross)};
    return lob_vec3_add_scaled(point, face.normal, -plane_distance(&face, point));
}

PointPair closest_between_segments(Segment first, Segment second) {
    LobVec3 along = lob_vec3_sub(second.b, second.a), across = lob_vec3_cross(lob_vec3_sub(first.b, first.a), along);
    double numerator = lob_vec3_dot(lob_vec3_cross(lob_vec3_sub(second.a, first.a), along), across);
    LobVec3 on_second = closest_on_segment(second, point_along(first, numerator, lob_vec3_length2(across)));
    return (PointPair){closest_on_segment(first, on_second), on_second};
}

PointPair closest_segment_triangle(Segment segment, const Triangle *triangle) {
    LobPlane face = {triangle->a, triangle_cross(triangle)};
    double start = plane_distance(&face, segment.a), end = plane_distance(&face, segment.b);
    // If the closest point is over the face, it is the segment's point closest to the plane. Otherwise an edge has it.
    LobVec3 lowest =
        start >= end ? point_along(segment, start, start - end) : point_along(segment, -start, end - start);
    PointPair best = {lowest, closest_on_triangle(triangle, lowest)};
    for (int i = 0; i < 3; i++) best = nearer(best, closest_between_segments(segment, triangle_edge(triangle, i)));
    return best;
}

/// Half the derivative of the squared distance to the box, at the fraction `t` along the segment.
static double distance_slope(Segment segment, LobBounds bounds, double t) {
    LobVec3 point = lob_vec3_lerp(segment.a, segment.b, t);
    return lob_vec3_dot(lob_vec3_sub(segment.b, segment.a), lob_vec3_sub(point, bounds_clamp(bounds, point)));
}

/// Finds the zero of `distance_slope`. The slope never decreases, and is linear between the points where the segment
/// crosses the planes of the box's sides.
PointPair closest_segment_bounds(Segment segment, LobBounds bounds) {
    double low = 0, high = 1;
    for (int side = 0; side < 6; side++) {
        double start = lob_vec3_component(segment.a, side / 2), end = lob_vec3_component(segment.b, side / 2);
        double t = (lob_vec3_component(side % 2 ? bounds.max : bounds.min, side / 2) - start) / (end - start);
        if (t > low && t < high) *(distance_slope(segment, bounds, t) < 0 ? &low : &high) = t;
    }
    Segment piece = {lob_vec3_lerp(segment.a, segment.b, low), lob_vec3_lerp(segment.a, segment.b, high)};
    double descent = -distance_slope(segment, bounds, low);
    LobVec3 point = point_along(piece, descent, descent + distance_slope(segment, bounds, high));
    return (PointPair){point, bounds_clamp(bounds, point)};
}
