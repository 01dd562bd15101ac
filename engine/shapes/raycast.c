/// Ray and segment casts against shapes. A ray that starts inside a solid hits the surface on its way out.
#include "base/elementary/real.h"
#include "shapes/hull.h"

/// The range of t over which a ray's infinite line is inside a convex solid. It may include negative t.
typedef struct Interval {
    double enter, leave;
} Interval;

static const Interval EMPTY_INTERVAL = {INFINITY, -INFINITY}, WHOLE_LINE = {-INFINITY, INFINITY};

static Interval interval_intersection(Interval a, Interval b) {
    Interval interval = {real_max(a.enter, b.enter), real_min(a.leave, b.leave)};
    return interval.enter <= interval.leave ? interval : EMPTY_INTERVAL;
}

static Interval interval_hull(Interval a, Interval b) {
    return (Interval){real_min(a.enter, b.enter), real_max(a.leave, b.leave)};
}

/// The t for which start + t * direction is between `min` and `max`.
static Interval slab_interval(double start, double direction, double min, double max) {
    if (direction == 0) return start >= min && start <= max ? WHOLE_LINE : EMPTY_INTERVAL;
    double to_min = (min - start) / direction, to_max = (max - start) / direction;
    return direction > 0 ? (Interval){to_min, to_max} : (Interval){to_max, to_min};
}

/// The t for which start + t * direction is within `radius` of the origin. Working from the closest approach, and not
/// from the quadratic's discriminant, keeps distant rays accurate.
static Interval sphere_interval(LobVec3 start, LobVec3 direction, double radius) {
    double square = lob_vec3_length2(direction);
    if (square < DBL_MIN) return lob_vec3_length(start) <= radius ? WHOLE_LINE : EMPTY_INTERVAL;
    double middle = -lob_vec3_dot(start, direction) / square;
    double miss_distance = lob_vec3_length(lob_vec3_add_scaled(start, direction, middle));
    if (miss_distance > radius) return EMPTY_INTERVAL;
    double half = sqrt((radius - miss_distance) * (radius + miss_distance) / square);
    return (Interval){middle - half, middle + half};
}

static Interval capsule_interval(LobCapsule capsule, LobRay ray) {
    LobVec3 start = lob_vec3_sub(ray.origin, capsule.a);
    Interval interval = sphere_interval(start, ray.direction, capsule.radius);
    if (lob_vec3_equal(capsule.a, capsule.b)) return interval;
    LobVec3 axis = lob_vec3_normalized(lob_vec3_sub(capsule.b, capsule.a));
    Interval cylinder =
        sphere_interval(lob_vec3_cross(start, axis), lob_vec3_cross(ray.direction, axis), capsule.radius);
    Interval between = slab_interval(lob_vec3_dot(start, axis), lob_vec3_dot(ray.direction, axis), 0,
                                     lob_vec3_distance(capsule.a, capsule.b));
    interval = interval_hull(interval, interval_intersection(cylinder, between));
    return interval_hull(interval, sphere_interval(lob_vec3_sub(ray.origin, capsule.b), ray.direction, capsule.radius));
}

/// Fills in the hit's distance and point, but not its normal. False if the ray reaches neither end of the interval.
static bool first_hit_in(Interval interval, LobRay ray, LobRayHit *hit) {
    double distance = interval.enter >= 0 ? interval.enter : interval.leave;
    if (!(distance >= 0 && distance <= ray.max_distance && distance < INFINITY)) return false;
    hit->distance = fabs(distance); // turns -0 into 0
    hit->point = lob_vec3_add_scaled(ray.origin, ray.direction, distance);
    return true;
}

static bool plane_raycast(const LobPlane *plane, LobRay ray, LobRayHit *hit) {
    double distance = -plane_distance(plane, ray.origin) / lob_vec3_dot(ray.direction, plane->normal);
    if (!first_hit_in((Interval){distance, distance}, ray, hit)) return false;
    hit->point = lob_vec3_add_scaled(hit->point, plane->normal, -plane_distance(plane, hit->point));
    hit->normal = plane->normal;
    return true;
}

static bool capsule_raycast(LobCapsule capsule, LobRay ray, LobRayHit *hit) {
    if (!first_hit_in(capsule_interval(capsule, ray), ray, hit)) return false;
    LobVec3 out = lob_vec3_sub(hit->point, closest_on_segment((Segment){capsule.a, capsule.b}, hit->point));
    hit->normal = lob_vec3_is_zero(out) ? lob_vec3_negate(ray.direction) : lob_vec3_normalized(out);
    return true;
}

static bool box_raycast(const LobBox *box, LobRay ray, LobRayHit *hit) {
    LobVec3 start = box_to_local(box, ray.origin);
    LobVec3 direction = lob_quat_rotate(lob_quat_conjugate(box->rotation), ray.direction);
    Interval slabs[3], interval = WHOLE_LINE;
    for (int axis = 0; axis < 3; axis++) {
        double half = lob_vec3_component(box->size, axis) / 2;
        slabs[axis] = slab_interval(lob_vec3_component(start, axis), lob_vec3_component(direction, axis), -half, half);
        interval = interval_intersection(interval, slabs[axis]);
    }
    if (!first_hit_in(interval, ray, hit)) return false;
    bool entering = interval.enter >= 0;
    int axis = 0;
    while (axis < 2 && (entering ? slabs[axis].enter : slabs[axis].leave) != hit->distance) axis++;
    double sign = (lob_vec3_component(direction, axis) > 0) == entering ? -1 : 1;
    hit->normal =
        lob_quat_rotate(box->rotation, lob_vec3(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0));
    return true;
}

/// A ray in a polygon's own plane meets its edges, as it does those of a box with no depth.
static bool polygon_edge_raycast(const LobHull *polygon, LobRay ray, LobRayHit *hit) {
    Interval interval = WHOLE_LINE;
    LobVec3 entered = {0}, left = {0};
    for (uint32_t i = 0; i < polygon->vertex_count; i++) {
        LobPlane side = hull_polygon_side(polygon, i);
        Interval behind =
            slab_interval(plane_distance(&side, ray.origin), lob_vec3_dot(ray.direction, side.normal), -INFINITY, 0);
        if (behind.enter > interval.enter) entered = side.normal;
        if (behind.leave < interval.leave) left = side.normal;
        interval = interval_intersection(interval, behind);
    }
    if (!first_hit_in(interval, ray, hit)) return false;
    hit->normal = lob_vec3_normalized(interval.enter >= 0 ? entered : left);
    return true;
}

static bool hull_raycast(const LobHull *hull, LobRay ray, LobRayHit *hit) {
    const LobPlane *plane = &hull->faces->plane;
    if (hull_is_polygon(hull) && lob_vec3_dot(ray.direction, plane->normal) == 0)
        return plane_distance(plane, ray.origin) == 0 && polygon_edge_raycast(hull, ray, hit);
    return mesh_shape_raycast(hull->surface.mesh, ray, hit);
}

bool lob_shape_raycast(const LobShape *shape, LobRay ray, LobRayHit *hit) {
    switch (shape->kind) {
    case LOB_SHAPE_PLANE: return plane_raycast(&shape->plane, ray, hit);
    case LOB_SHAPE_BOX: return box_raycast(&shape->box, ray, hit);
    case LOB_SHAPE_MESH: return mesh_shape_raycast(shape->mesh, ray, hit);
    case LOB_SHAPE_HULL: return hull_raycast(shape->hull, ray, hit);
    case LOB_SHAPE_SPHERE:
    case LOB_SHAPE_CAPSULE: break;
    }
    return capsule_raycast(shape_as_capsule(shape), ray, hit);
}

bool lob_shape_segment(const LobShape *shape, LobVec3 a, LobVec3 b, LobRayHit *hit) {
    double length = lob_vec3_distance(a, b);
    // Rounding must not lose a segment that ends exactly on the surface.
    LobRay ray = {a, lob_vec3_normalized(lob_vec3_sub(b, a)), length * (1 + 16 * DBL_EPSILON)};
    if (length == 0 || !lob_shape_raycast(shape, ray, hit)) return false;
    hit->distance = real_min(hit->distance, length);
    return true;
}
