#include "physics/collision/separation.h"

/// Y comes first, so that a tie goes to the floor.
static const LobVec3 axes[3] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};

LobShape body_shape_to_shape(BodyShape body) {
    if (!body.is_box) return (LobShape){LOB_SHAPE_SPHERE, .sphere = {.radius = shape_radius(body)}};
    return (LobShape){LOB_SHAPE_BOX, .box = {.size = lob_vec3_scale(body.half, 2), .rotation = lob_quat_identity()}};
}

static double extent_along(BodyShape body, LobVec3 direction) {
    return body.is_box ? lob_vec3_dot(lob_vec3_abs(direction), body.half) : shape_radius(body);
}

static double sign_or_zero(double component) {
    return fabs(component) < AXIS_EPSILON ? 0 : copysign(1, component);
}

/// The body's farthest point against `normal`; the middle of an edge or a face, if there is a tie.
static LobVec3 support_point(BodyShape body, LobVec3 position, LobVec3 normal) {
    if (body.is_box) normal = lob_vec3(sign_or_zero(normal.x), sign_or_zero(normal.y), sign_or_zero(normal.z));
    return lob_vec3_sub(position, lob_vec3_mul(normal, body.half));
}

static bool is_axis_aligned(const ConvexPiece *box) {
    const LobVec3 *edges = box->basis.axes;
    return edges[0].y == 0 && edges[0].z == 0 && edges[1].x == 0 && edges[1].z == 0;
}

static Segment edge_of(const Triangle *triangle, int i) {
    const LobVec3 corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    return (Segment){corners[i], corners[i + 1]};
}

static LobVec3 unit(LobVec3 v) {
    double length = lob_vec3_length(v);
    return length > MIN_SAFE_LENGTH ? lob_vec3(v.x / length, v.y / length, v.z / length) : lob_vec3_normalized(v);
}

static LobVec3 direction_of(Segment segment) {
    return unit(lob_vec3_sub(segment.b, segment.a));
}

// Polyhedra, by the separating axis test: the Minkowski sum is an intersection of slabs, one for each axis.

/// The interval along `axis` in which the body's centre must lie to overlap the piece.
typedef struct Slab {
    LobVec3 axis;
    double low, high;
} Slab;

typedef struct Slabs {
    Slab slabs[MAX_BORDERS / 2];
    int count;
    BodyShape body;
    LobVec3 corners[3]; ///< The piece is their convex hull, extruded both ways along each half edge.
    LobVec3 half_edges[3];
} Slabs;

static void add_slab(Slabs *set, LobVec3 axis) {
    Slab slab = {axis, INFINITY, -INFINITY};
    double extent = lob_vec3_dot(lob_vec3_abs(axis), set->body.half);
    for (int i = 0; i < 3; i++) extent += fabs(lob_vec3_dot(set->half_edges[i], axis));
    for (int i = 0; i < 3; i++) {
        double along = lob_vec3_dot(set->corners[i], axis);
        slab.low = lesser(slab.low, along - extent);
        slab.high = greater(slab.high, along + extent);
    }
    set->slabs[set->count++] = slab;
}

/// Adds the body's three axes, and the cross product of each with each of the piece's `edges`.
static void add_body_slabs(Slabs *set, const LobVec3 *edges, int edge_count) {
    for (int i = 0; i < 3; i++) {
        add_slab(set, axes[i]);
        for (int j = 0; j < edge_count; j++) {
            LobVec3 cross = lob_vec3_cross(axes[i], edges[j]);
            if (lob_vec3_length2(cross) > MIN_CROSS_SQUARED) add_slab(set, unit(cross));
        }
    }
}

static void init_slabs(Slabs *set, BodyShape body, LobVec3 a, LobVec3 b, LobVec3 c) {
    set->count = 0;
    set->body = body;
    set->corners[0] = a, set->corners[1] = b, set->corners[2] = c;
    set->half_edges[0] = set->half_edges[1] = set->half_edges[2] = lob_vec3(0, 0, 0);
}

static void box_slabs(Slabs *set, const ConvexPiece *piece, BodyShape body) {
    init_slabs(set, body.is_box ? body : (BodyShape){0}, piece->center, piece->center, piece->center);
    double skin = body.is_box && shape_min_half_width(body) < SKIN * piece->tolerance ? SKIN * piece->tolerance : 0;
    LobVec3 edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = piece->basis.axes[i < 2 ? 1 - i : i];
        set->half_edges[i] = lob_vec3_scale(edges[i], lob_vec3_dot(piece->half, axes[i]) + skin);
    }
    for (int i = 0; i < 3; i++) add_slab(set, edges[i]);
    if (body.is_box && !is_axis_aligned(piece)) add_body_slabs(set, edges, 3);
}

static void triangle_slabs(Slabs *set, const ConvexPiece *piece, BodyShape body) {
    const Triangle *triangle = &piece->triangle;
    double skin = SKIN * piece->tolerance;
    body.half = lob_vec3_max(body.half, lob_vec3(skin, skin, skin));
    init_slabs(set, body, triangle->a, triangle->b, triangle->c);
    LobVec3 edges[3];
    for (int i = 0; i < 3; i++) edges[i] = direction_of(edge_of(triangle, i));
    LobVec3 normal = unit(triangle_cross(triangle));
    add_slab(set, normal.y < 0 ? lob_vec3_negate(normal) : normal);
    add_body_slabs(set, edges, 3);
}

static bool same_axis(LobVec3 a, LobVec3 b) {
    return fabs(lob_vec3_dot(a, b)) > SAME_AXIS_COSINE;
}

/// The axis of greatest separation. It leaves `point` unset.
static Separation slab_separation(const Slabs *set, LobVec3 position) {
    Separation separation = {-INFINITY, .flat = true, .inset = INFINITY};
    double beyond[MAX_BORDERS / 2];
    for (int i = 0; i < set->count; i++) {
        const Slab *slab = &set->slabs[i];
        double along = lob_vec3_dot(position, slab->axis), above = along - slab->high, below = slab->low - along;
        beyond[i] = greater(above, below);
        if (!(beyond[i] > separation.distance)) continue;
        separation.distance = beyond[i];
        separation.normal = above >= below ? slab->axis : lob_vec3_sub(lob_vec3(0, 0, 0), slab->axis);
    }
    for (int i = 0; i < set->count; i++)
        if (!same_axis(set->slabs[i].axis, separation.normal)) separation.inset = lesser(separation.inset, -beyond[i]);
    return separation;
}

// One function for each kind of piece.

/// Between a sphere and the nearest point of a piece.
static Separation point_separation(LobVec3 point, LobVec3 position, double radius) {
    LobVec3 away = lob_vec3_sub(position, point);
    double length = lob_vec3_length(away);
    LobVec3 normal = length > MIN_SAFE_LENGTH ? lob_vec3(away.x / length, away.y / length, away.z / length) : axes[0];
    return (Separation){length - radius, normal, point, .inset = INFINITY};
}

static Separation plane_separation(const LobPlane *plane, BodyShape body, LobVec3 position) {
    double distance = plane_distance(plane, position) - extent_along(body, plane->normal);
    LobVec3 point = lob_vec3_add_scaled(support_point(body, position, plane->normal), plane->normal, -distance);
    return (Separation){distance, plane->normal, point, true, INFINITY};
}

static Separation box_to_capsule(Segment core, BodyShape body, LobVec3 position, double tolerance) {
    PointPair nearest = closest_segment_bounds(core, bounds_around(position, body.half));
    Separation separation = point_separation(nearest.first, nearest.second, 0);
    if (separation.distance > tolerance) {
        separation.flat = false;
        return separation;
    }
    Slabs set;
    LobVec3 edge = direction_of(core);
    init_slabs(&set, body, core.a, core.b, core.b);
    add_body_slabs(&set, &edge, 1);
    Separation inside = slab_separation(&set, position);
    return (Separation){inside.distance, inside.normal, nearest.first, .inset = INFINITY};
}

static Separation capsule_separation(const ConvexPiece *piece, BodyShape body, LobVec3 position) {
    Segment core = piece->core;
    Separation separation;
    if (body.is_box) separation = box_to_capsule(core, body, position, piece->tolerance);
    else {
        separation = point_separation(closest_on_segment(core, position), position, shape_radius(body));
        if (separation.distance + shape_radius(body) < piece->tolerance && !lob_vec3_equal(core.a, core.b))
            separation.normal = core.a.z == core.b.z ? lob_vec3_cross(axes[2], direction_of(core))
                                                     : lob_vec3_perpendicular(direction_of(core));
    }
    separation.distance -= piece->radius;
    separation.point = lob_vec3_add_scaled(separation.point, separation.normal, piece->radius);
    return separation;
}

LobVec3 closest_in_box(const ConvexPiece *box, LobVec3 point) {
    if (is_axis_aligned(box)) return bounds_clamp(bounds_around(box->center, box->half), point);
    LobVec3 local = basis_project(&box->basis, lob_vec3_sub(point, box->center));
    local = bounds_clamp(bounds_around(lob_vec3(0, 0, 0), box->half), local);
    return lob_vec3_add(box->center, basis_apply(&box->basis, local));
}

static Separation box_separation(const ConvexPiece *piece, BodyShape body, LobVec3 position) {
    Slabs set;
    box_slabs(&set, piece, body);
    Separation separation = slab_separation(&set, position);
    if (body.is_box) {
        separation.point = closest_in_box(piece, support_point(body, position, separation.normal));
        return separation;
    }
    double radius = greater(shape_radius(body), SKIN * piece->tolerance);
    if (separation.inset < -2 * piece->tolerance)
        return point_separation(closest_in_box(piece, position), position, radius);
    LobVec3 point = lob_vec3_add_scaled(position, separation.normal, -separation.distance);
    return (Separation){separation.distance - radius, separation.normal, point, true, INFINITY};
}

static LobPlane triangle_border(const Triangle *triangle, LobVec3 normal, int i) {
    Segment edge = edge_of(triangle, i);
    return (LobPlane){edge.a, unit(lob_vec3_cross(normal, lob_vec3_sub(edge.b, edge.a)))};
}

static Separation sphere_to_triangle(const ConvexPiece *piece, double radius, LobVec3 position) {
    LobPlane face = {piece->triangle.a, unit(triangle_cross(&piece->triangle))};
    double height = plane_distance(&face, position);
    // Project onto the plane first: a large height would swamp the small differences that tell an edge from the face.
    LobVec3 point = closest_on_triangle(&piece->triangle, lob_vec3_add_scaled(position, face.normal, -height));
    LobVec3 aside = project_on_plane(lob_vec3_sub(position, point), face.normal);
    if (lob_vec3_length2(aside) > 4 * piece->tolerance * piece->tolerance)
        return point_separation(point, position, radius);
    // A centre exactly in the plane goes to the upper side.
    double side = copysign(1, fabs(height) < piece->tolerance ? face.normal.y : height);
    return (Separation){height * side - radius, lob_vec3_add_scaled(lob_vec3(0, 0, 0), face.normal, side), point, true,
                        INFINITY};
}

static Separation triangle_separation(const ConvexPiece *piece, BodyShape body, LobVec3 position) {
    if (!body.is_box) return sphere_to_triangle(piece, greater(shape_radius(body), SKIN * piece->tolerance), position);
    Slabs set;
    triangle_slabs(&set, piece, body);
    Separation separation = slab_separation(&set, position);
    separation.point = closest_on_triangle(&piece->triangle, support_point(body, position, separation.normal));
    return separation;
}

Separation find_separation(const ConvexPiece *piece, BodyShape body, LobVec3 position) {
    if (piece->kind == PIECE_PLANE) return plane_separation(&piece->plane, body, position);
    if (piece->kind == PIECE_BOX) return box_separation(piece, body, position);
    if (piece->kind == PIECE_TRIANGLE) return triangle_separation(piece, body, position);
    return capsule_separation(piece, body, position);
}

int face_borders(const ConvexPiece *piece, BodyShape body, LobVec3 normal, LobPlane borders[MAX_BORDERS]) {
    if (piece->kind == PIECE_PLANE) return 0;
    if (piece->kind == PIECE_TRIANGLE && !body.is_box) {
        LobVec3 front = unit(triangle_cross(&piece->triangle));
        for (int i = 0; i < 3; i++) borders[i] = triangle_border(&piece->triangle, front, i);
        return 3;
    }
    Slabs set;
    (piece->kind == PIECE_TRIANGLE ? triangle_slabs : box_slabs)(&set, piece, body);
    int count = 0;
    for (const Slab *slab = set.slabs; slab < set.slabs + set.count; slab++) {
        if (same_axis(slab->axis, normal)) continue;
        borders[count++] = (LobPlane){lob_vec3_scale(slab->axis, slab->low), slab->axis};
        borders[count++] = (LobPlane){lob_vec3_scale(slab->axis, slab->high), lob_vec3_negate(slab->axis)};
    }
    return count;
}
