/// Rays and segments against shapes. From inside a solid, a ray meets the surface on its way out.
#include "shapes/mesh_shape.h"

/// The distances along a ray's whole line between which it is inside something convex.
typedef struct Span {
    double enter, leave;
} Span;

static const Span NOWHERE = {INFINITY, -INFINITY}, EVERYWHERE = {-INFINITY, INFINITY};

static Span span_common(Span a, Span b) {
    Span span = {fmax(a.enter, b.enter), fmin(a.leave, b.leave)};
    return span.enter <= span.leave ? span : NOWHERE;
}

static Span span_join(Span a, Span b) {
    return (Span){fmin(a.enter, b.enter), fmax(a.leave, b.leave)};
}

/// Where start + t * rate is from `min` to `max`.
static Span slab_span(double start, double rate, double min, double max) {
    if (rate == 0) return start >= min && start <= max ? EVERYWHERE : NOWHERE;
    double to_min = (min - start) / rate, to_max = (max - start) / rate;
    return rate > 0 ? (Span){to_min, to_max} : (Span){to_max, to_min};
}

/// Where start + t * rate is within `radius` of the origin. Working from the nearest point keeps far rays exact.
static Span ball_span(LobVec3 start, LobVec3 rate, double radius) {
    double square = lob_vec3_length2(rate);
    if (square < DBL_MIN) return lob_vec3_length(start) <= radius ? EVERYWHERE : NOWHERE;
    double middle = -lob_vec3_dot(start, rate) / square;
    double miss = lob_vec3_length(lob_vec3_add_scaled(start, rate, middle));
    if (miss > radius) return NOWHERE;
    double half = sqrt((radius - miss) * (radius + miss) / square);
    return (Span){middle - half, middle + half};
}

static Span capsule_span(LobCapsule capsule, LobRay ray) {
    LobVec3 start = lob_vec3_sub(ray.origin, capsule.a);
    Span span = ball_span(start, ray.direction, capsule.radius);
    if (lob_vec3_equal(capsule.a, capsule.b)) return span;
    LobVec3 axis = lob_vec3_normalized(lob_vec3_sub(capsule.b, capsule.a));
    Span tube = ball_span(lob_vec3_cross(start, axis), lob_vec3_cross(ray.direction, axis), capsule.radius);
    Span between = slab_span(lob_vec3_dot(start, axis), lob_vec3_dot(ray.direction, axis), 0,
                             lob_vec3_distance(capsule.a, capsule.b));
    span = span_join(span, span_common(tube, between));
    return span_join(span, ball_span(lob_vec3_sub(ray.origin, capsule.b), ray.direction, capsule.radius));
}

/// Fills in all but the normal.
static bool first_of_span(Span span, LobRay ray, LobRayHit *hit) {
    double distance = span.enter >= 0 ? span.enter : span.leave;
    if (!(distance >= 0 && distance <= ray.max_distance && distance < INFINITY)) return false;
    hit->distance = fabs(distance); // never -0
    hit->point = lob_vec3_add_scaled(ray.origin, ray.direction, distance);
    return true;
}

static bool plane_raycast(const LobPlane *plane, LobRay ray, LobRayHit *hit) {
    double distance = -plane_distance(plane, ray.origin) / lob_vec3_dot(ray.direction, plane->normal);
    if (!first_of_span((Span){distance, distance}, ray, hit)) return false;
    hit->point = lob_vec3_add_scaled(hit->point, plane->normal, -plane_distance(plane, hit->point));
    hit->normal = plane->normal;
    return true;
}

static bool capsule_raycast(LobCapsule capsule, LobRay ray, LobRayHit *hit) {
    if (!first_of_span(capsule_span(capsule, ray), ray, hit)) return false;
    LobVec3 out = lob_vec3_sub(hit->point, closest_on_segment((Segment){capsule.a, capsule.b}, hit->point));
    hit->normal = lob_vec3_is_zero(out) ? lob_vec3_negate(ray.direction) : lob_vec3_normalized(out);
    return true;
}

static bool box_raycast(const LobBox *box, LobRay ray, LobRayHit *hit) {
    LobVec3 start = box_to_local(box, ray.origin);
    LobVec3 rate = lob_quat_rotate(lob_quat_conjugate(box->rotation), ray.direction);
    Span slabs[3], span = EVERYWHERE;
    for (int axis = 0; axis < 3; axis++) {
        double half = lob_vec3_component(box->size, axis) / 2;
        slabs[axis] = slab_span(lob_vec3_component(start, axis), lob_vec3_component(rate, axis), -half, half);
        span = span_common(span, slabs[axis]);
    }
    if (!first_of_span(span, ray, hit)) return false;
    bool entering = span.enter >= 0;
    int axis = 0;
    while (axis < 2 && (entering ? slabs[axis].enter : slabs[axis].leave) != hit->distance) axis++;
    double sign = (lob_vec3_component(rate, axis) > 0) == entering ? -1 : 1;
    hit->normal =
        lob_quat_rotate(box->rotation, lob_vec3(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0));
    return true;
}

bool lob_shape_raycast(const LobShape *shape, LobRay ray, LobRayHit *hit) {
    switch (shape->kind) {
    case LOB_SHAPE_PLANE: return plane_raycast(&shape->plane, ray, hit);
    case LOB_SHAPE_BOX: return box_raycast(&shape->box, ray, hit);
    case LOB_SHAPE_MESH: return mesh_shape_raycast(shape->mesh, ray, hit);
    default: return capsule_raycast(shape_as_capsule(shape), ray, hit);
    }
}

bool lob_shape_segment(const LobShape *shape, LobVec3 a, LobVec3 b, LobRayHit *hit) {
    double length = lob_vec3_distance(a, b);
    // Rounding must not lose a segment that ends exactly on the surface.
    LobRay ray = {a, lob_vec3_normalized(lob_vec3_sub(b, a)), length * (1 + 16 * DBL_EPSILON)};
    if (length == 0 || !lob_shape_raycast(shape, ray, hit)) return false;
    hit->distance = fmin(hit->distance, length);
    return true;
}
