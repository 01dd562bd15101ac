#include "geometry/convex/span.h"

#include "base/numbers.h"
#include "geometry/closest.h"

#include <float.h>

/// Relative to the diagonal of the bounds: about four units in the last place of a float32.
static const double MODEL_ROUNDING = 5e-7;
/// Relative to the largest coordinate. It matters only far from the origin.
static const double COORDINATE_ROUNDING = 2 * DBL_EPSILON;
/// In metres. It keeps volumes and moments from underflowing.
static const double MIN_TOLERANCE = 1e-40;
/// The most that the tolerance may be, relative to the least thickness.
static const double MAX_TOLERANCE_RATIO = 1.0 / 64;

double rounding_tolerance(LobBounds bounds) {
    return greater(greater(MODEL_ROUNDING * lob_vec3_distance(bounds.min, bounds.max), MIN_TOLERANCE),
                   COORDINATE_ROUNDING * bounds_reach(bounds));
}

/// Each of these finds the simplex's next point, and returns its distance from the span of the earlier ones.
typedef double SimplexStep(Span *span, const LobVec3 *points, size_t count);

static double find_ends(Span *span, const LobVec3 *points, size_t count) {
    LobVec3 size = lob_vec3_sub(span->bounds.max, span->bounds.min);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    for (size_t i = count; i-- > 0;) {
        double value = lob_vec3_component(points[i], axis);
        if (value == lob_vec3_component(span->bounds.min, axis)) span->simplex[0] = (uint32_t)i;
        if (value == lob_vec3_component(span->bounds.max, axis)) span->simplex[1] = (uint32_t)i;
    }
    return lob_vec3_component(size, axis);
}

static double find_farthest_from_line(Span *span, const LobVec3 *points, size_t count) {
    LobVec3 start = points[span->simplex[0]];
    LobVec3 along = lob_vec3_normalized(lob_vec3_sub(points[span->simplex[1]], start)), best = {0};
    for (size_t i = 0; i < count; i++) {
        LobVec3 cross = lob_vec3_cross(along, lob_vec3_sub(points[i], start));
        if (lob_vec3_length2(cross) > lob_vec3_length2(best)) best = cross, span->simplex[2] = (uint32_t)i;
    }
    span->normal = lob_vec3_normalized(best);
    return lob_vec3_length(best);
}

static double find_farthest_from_plane(Span *span, const LobVec3 *points, size_t count) {
    LobPlane plane = {points[span->simplex[0]], span->normal};
    double best = 0;
    for (size_t i = 0; i < count; i++) {
        double height = plane_distance(&plane, points[i]);
        if (fabs(height) > fabs(best)) best = height, span->simplex[3] = (uint32_t)i;
    }
    if (best > 0) {
        uint32_t first = span->simplex[0];
        span->simplex[0] = span->simplex[1];
        span->simplex[1] = first;
        span->normal = lob_vec3_negate(span->normal);
    }
    return fabs(best);
}

Span span_of(const LobVec3 *points, size_t count) {
    static SimplexStep *const steps[] = {find_ends, find_farthest_from_line, find_farthest_from_plane};
    Span span = {.bounds = bounds_of(points, count)};
    double rounding = span.tolerance = rounding_tolerance(span.bounds);
    for (; span.dimensions < 3; span.dimensions++) {
        double thickness = steps[span.dimensions](&span, points, count);
        if (thickness <= rounding) break;
        span.tolerance = lesser(span.tolerance, MAX_TOLERANCE_RATIO * thickness);
    }
    return span;
}
