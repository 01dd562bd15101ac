/// Axis-aligned bounding boxes (AABBs).
#ifndef GEOMETRY_BOUNDS_H
#define GEOMETRY_BOUNDS_H

#include <lob/mesh.h>

#include "base/elementary/real.h"

/// An inverted box that contains nothing. Its union with any box is that box.
static inline LobBounds bounds_empty(void) {
    return (LobBounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline LobBounds bounds_union(LobBounds a, LobBounds b) {
    return (LobBounds){lob_vec3_min(a.min, b.min), lob_vec3_max(a.max, b.max)};
}

static inline LobBounds bounds_with_point(LobBounds bounds, LobVec3 point) {
    return bounds_union(bounds, (LobBounds){point, point});
}

static inline LobBounds bounds_of(const LobVec3 *points, size_t count) {
    LobBounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++) bounds = bounds_with_point(bounds, points[i]);
    return bounds;
}

static inline LobBounds bounds_around(LobVec3 center, LobVec3 half_size) {
    return (LobBounds){lob_vec3_sub(center, half_size), lob_vec3_add(center, half_size)};
}

static inline LobBounds bounds_grown(LobBounds bounds, double margin) {
    LobVec3 by = {margin, margin, margin};
    return (LobBounds){lob_vec3_sub(bounds.min, by), lob_vec3_add(bounds.max, by)};
}

static inline LobVec3 bounds_center(LobBounds bounds) {
    return lob_vec3_lerp(bounds.min, bounds.max, 0.5);
}

static inline LobVec3 bounds_half_size(LobBounds bounds) {
    return lob_vec3_scale(lob_vec3_sub(bounds.max, bounds.min), 0.5);
}

/// The largest size of any coordinate in the box.
static inline double bounds_reach(LobBounds bounds) {
    LobVec3 reach = lob_vec3_max(lob_vec3_abs(bounds.min), lob_vec3_abs(bounds.max));
    return real_max(reach.x, real_max(reach.y, reach.z));
}

/// Boxes that only touch overlap too.
static inline bool bounds_overlap(LobBounds a, LobBounds b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y) &
           (a.min.z <= b.max.z) & (b.min.z <= a.max.z);
}

static inline bool bounds_contain(LobBounds outer, LobBounds inner) {
    return (outer.min.x <= inner.min.x) & (inner.max.x <= outer.max.x) & (outer.min.y <= inner.min.y) &
           (inner.max.y <= outer.max.y) & (outer.min.z <= inner.min.z) & (inner.max.z <= outer.max.z);
}

static inline bool bounds_contain_point(LobBounds bounds, LobVec3 point) {
    return bounds_contain(bounds, (LobBounds){point, point});
}

/// Half the surface area.
static inline double bounds_half_area(LobBounds bounds) {
    LobVec3 size = lob_vec3_sub(bounds.max, bounds.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// The closest point of the solid box: `point` itself if it is inside.
static inline LobVec3 bounds_clamp(LobBounds bounds, LobVec3 point) {
    return lob_vec3_min(lob_vec3_max(point, bounds.min), bounds.max);
}

/// Whether every component is within LOB_MAX_COORDINATE of zero. False for NaN.
static inline bool is_within_coordinate_limit(LobVec3 v) {
    return fabs(v.x) <= LOB_MAX_COORDINATE && fabs(v.y) <= LOB_MAX_COORDINATE && fabs(v.z) <= LOB_MAX_COORDINATE;
}

#endif
