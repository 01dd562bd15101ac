#include "physics/collision/separation.h"

/// Y comes first, so that a tie goes to the floor.
static const LobVec3 axes[3] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};

LobShape form_shape(Form form) {
    if (!form.boxed) return (LobShape){LOB_SHAPE_SPHERE, .sphere = {.radius = form_radius(form)}};
    return (LobShape){LOB_SHAPE_BOX, .box = {.size = lob_vec3_scale(form.half, 2), .rotation = lob_quat_identity()}};
}

static double reach_along(Form form, LobVec3 direction) {
    return form.boxed ? lob_vec3_dot(lob_vec3_abs(direction), form.half) : form_radius(form);
}

static double side_of(double component) {
    return fabs(component) < 1e-9 ? 0 : copysign(1, component);
}

/// The middle of the body's part that is farthest against `normal`.
static LobVec3 foot_of(Form form, LobVec3 position, LobVec3 normal) {
    if (form.boxed) normal = lob_vec3(side_of(normal.x), side_of(normal.y), side_of(normal.z));
    return lob_vec3_sub(position, lob_vec3_mul(normal, form.half));
}

static bool is_upright(const LobBox *box) {
    return box->rotation.x == 0 && box->rotation.y == 0 && box->rotation.z == 0;
}

static Segment edge_of(const Triangle *triangle, int i) {
    const LobVec3 corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    return (Segment){corners[i], corners[i + 1]};
}

static LobVec3 unit(LobVec3 v) {
    double length = lob_vec3_length(v);
    return length > 1e-150 ? lob_vec3(v.x / length, v.y / length, v.z / length) : lob_vec3_normalized(v);
}

static LobVec3 direction_of(Segment segment) {
    return unit(lob_vec3_sub(segment.b, segment.a));
}

// Between things with corners, the grown piece is the common part of some slabs.

/// Where the body's centre is in the piece, measured along `axis`.
typedef struct Slab {
    LobVec3 axis;
    double low, high;
} Slab;

typedef struct Slabs {
    Slab slabs[MAX_BORDERS / 2];
    int count;
    Form form;
    LobVec3 corners[3]; ///< The piece is their hull, widened by each of the arms in both directions.
    LobVec3 arms[3];
} Slabs;

static void add_slab(Slabs *set, LobVec3 axis) {
    Slab slab = {axis, INFINITY, -INFINITY};
    double reach = lob_vec3_dot(lob_vec3_abs(axis), set->form.half);
    for (int i = 0; i < 3; i++) reach += fabs(lob_vec3_dot(set->arms[i], axis));
    for (int i = 0; i < 3; i++) {
        double along = lob_vec3_dot(set->corners[i], axis);
        slab.low = lesser(slab.low, along - reach);
        slab.high = greater(slab.high, along + reach);
    }
    set->slabs[set->count++] = slab;
}

/// Adds the body's own axes, and those across one of them and one of the piece's `edges`.
static void add_body_slabs(Slabs *set, const LobVec3 *edges, int edge_count) {
    for (int i = 0; i < 3; i++) {
        add_slab(set, axes[i]);
        for (int j = 0; j < edge_count; j++) {
            LobVec3 cross = lob_vec3_cross(axes[i], edges[j]);
            if (lob_vec3_length2(cross) > 1e-12) add_slab(set, unit(cross));
        }
    }
}

static void start_slabs(Slabs *set, Form form, LobVec3 a, LobVec3 b, LobVec3 c) {
    set->count = 0;
    set->form = form;
    set->corners[0] = a, set->corners[1] = b, set->corners[2] = c;
    set->arms[0] = set->arms[1] = set->arms[2] = lob_vec3(0, 0, 0);
}

static void box_slabs(Slabs *set, const Piece *piece, Form form) {
    const LobBox *box = &piece->shape->box;
    start_slabs(set, form.boxed ? form : (Form){0}, box->center, box->center, box->center);
    double skin = form_size(form) < SKIN * piece->slack ? SKIN * piece->slack : 0;
    LobVec3 edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = is_upright(box) ? axes[i] : lob_quat_rotate(box->rotation, axes[i]);
        set->arms[i] = lob_vec3_scale(edges[i], lob_vec3_dot(box->size, axes[i]) / 2 + skin);
    }
    for (int i = 0; i < 3; i++) add_slab(set, edges[i]);
    if (form.boxed && !is_upright(box)) add_body_slabs(set, edges, 3);
}

static void triangle_slabs(Slabs *set, const Piece *piece, Form form) {
    const Triangle *triangle = piece->triangle;
    double skin = SKIN * piece->slack;
    form.half = lob_vec3_max(form.half, lob_vec3(skin, skin, skin));
    start_slabs(set, form, triangle->a, triangle->b, triangle->c);
    LobVec3 edges[3];
    for (int i = 0; i < 3; i++) edges[i] = direction_of(edge_of(triangle, i));
    LobVec3 normal = unit(triangle_cross(triangle));
    add_slab(set, normal.y < 0 ? lob_vec3_negate(normal) : normal);
    add_body_slabs(set, edges, 3);
}

static bool same_direction(LobVec3 a, LobVec3 b) {
    return fabs(lob_vec3_dot(a, b)) > 1 - 1e-14;
}

/// All but the gap's point.
static Gap gap_of_slabs(const Slabs *set, LobVec3 position) {
    Gap gap = {-INFINITY, .flat = true, .inset = INFINITY};
    double beyond[MAX_BORDERS / 2];
    for (int i = 0; i < set->count; i++) {
        const Slab *slab = &set->slabs[i];
        double along = lob_vec3_dot(position, slab->axis), above = along - slab->high, below = slab->low - along;
        beyond[i] = greater(above, below);
        if (!(beyond[i] > gap.distance)) continue;
        gap.distance = beyond[i];
        gap.normal = above >= below ? slab->axis : lob_vec3_sub(lob_vec3(0, 0, 0), slab->axis);
    }
    for (int i = 0; i < set->count; i++)
        if (!same_direction(set->slabs[i].axis, gap.normal)) gap.inset = lesser(gap.inset, -beyond[i]);
    return gap;
}

// Each kind of piece.

/// Between a sphere and the nearest point of a piece.
static Gap gap_to_point(LobVec3 point, LobVec3 position, double radius) {
    LobVec3 away = lob_vec3_sub(position, point);
    double length = lob_vec3_length(away);
    LobVec3 normal = length > 1e-150 ? lob_vec3(away.x / length, away.y / length, away.z / length) : axes[0];
    return (Gap){length - radius, normal, point, .inset = INFINITY};
}

static Gap plane_gap(const LobPlane *plane, Form form, LobVec3 position) {
    double distance = plane_distance(plane, position) - reach_along(form, plane->normal);
    LobVec3 point = lob_vec3_add_scaled(foot_of(form, position, plane->normal), plane->normal, -distance);
    return (Gap){distance, plane->normal, point, true, INFINITY};
}

static Gap box_to_capsule(LobCapsule capsule, Form form, LobVec3 position, double slack) {
    Segment core = {capsule.a, capsule.b};
    PointPair nearest = closest_segment_bounds(core, bounds_around(position, form.half));
    Gap gap = gap_to_point(nearest.first, nearest.second, 0);
    if (gap.distance > slack) {
        gap.flat = false;
        return gap;
    }
    Slabs set;
    LobVec3 edge = direction_of(core);
    start_slabs(&set, form, core.a, core.b, core.b);
    add_body_slabs(&set, &edge, 1);
    Gap inside = gap_of_slabs(&set, position);
    return (Gap){inside.distance, inside.normal, nearest.first, .inset = INFINITY};
}

static Gap capsule_gap(const Piece *piece, Form form, LobVec3 position) {
    LobCapsule capsule = shape_as_capsule(piece->shape);
    Segment core = {capsule.a, capsule.b};
    Gap gap;
    if (form.boxed) gap = box_to_capsule(capsule, form, position, piece->slack);
    else {
        gap = gap_to_point(closest_on_segment(core, position), position, form_radius(form));
        if (gap.distance + form_radius(form) < piece->slack && !lob_vec3_equal(core.a, core.b))
            gap.normal = lob_vec3_perpendicular(direction_of(core));
    }
    gap.distance -= capsule.radius;
    gap.point = lob_vec3_add_scaled(gap.point, gap.normal, capsule.radius);
    return gap;
}

static LobVec3 closest_in_box(const LobBox *box, LobVec3 point) {
    if (is_upright(box)) return bounds_clamp(bounds_around(box->center, lob_vec3_scale(box->size, 0.5)), point);
    return box_to_world(box, bounds_clamp(box_local_bounds(box), box_to_local(box, point)));
}

static bool is_rounded(const Piece *piece, Form form) {
    return !form.boxed && form_radius(form) >= SKIN * piece->slack;
}

static Gap box_gap(const Piece *piece, Form form, LobVec3 position) {
    Slabs set;
    box_slabs(&set, piece, form);
    Gap gap = gap_of_slabs(&set, position);
    if (!is_rounded(piece, form)) {
        gap.point = closest_in_box(&piece->shape->box, foot_of(form, position, gap.normal));
        return gap;
    }
    if (gap.inset < -2 * piece->slack)
        return gap_to_point(closest_in_box(&piece->shape->box, position), position, form_radius(form));
    LobVec3 point = lob_vec3_add_scaled(position, gap.normal, -gap.distance);
    return (Gap){gap.distance - form_radius(form), gap.normal, point, true, INFINITY};
}

static LobPlane triangle_border(const Triangle *triangle, LobVec3 normal, int i) {
    Segment edge = edge_of(triangle, i);
    return (LobPlane){edge.a, unit(lob_vec3_cross(normal, lob_vec3_sub(edge.b, edge.a)))};
}

static Gap sphere_to_triangle(const Piece *piece, double radius, LobVec3 position) {
    LobPlane face = {piece->triangle->a, unit(triangle_cross(piece->triangle))};
    double height = plane_distance(&face, position);
    // From the plane, since from above, the height would swamp the small differences that tell an edge from the face.
    LobVec3 point = closest_on_triangle(piece->triangle, lob_vec3_add_scaled(position, face.normal, -height));
    LobVec3 aside = across(lob_vec3_sub(position, point), face.normal);
    if (lob_vec3_length2(aside) > 4 * piece->slack * piece->slack) return gap_to_point(point, position, radius);
    // A centre in the very plane goes to the upper side.
    double side = copysign(1, fabs(height) < piece->slack ? face.normal.y : height);
    return (Gap){height * side - radius, lob_vec3_add_scaled(lob_vec3(0, 0, 0), face.normal, side), point, true,
                 INFINITY};
}

static Gap triangle_gap(const Piece *piece, Form form, LobVec3 position) {
    if (!form.boxed) return sphere_to_triangle(piece, greater(form_radius(form), SKIN * piece->slack), position);
    Slabs set;
    triangle_slabs(&set, piece, form);
    Gap gap = gap_of_slabs(&set, position);
    gap.point = closest_on_triangle(piece->triangle, foot_of(form, position, gap.normal));
    return gap;
}

Gap gap_between(const Piece *piece, Form form, LobVec3 position) {
    switch (piece->shape->kind) {
    case LOB_SHAPE_PLANE: return plane_gap(&piece->shape->plane, form, position);
    case LOB_SHAPE_BOX: return box_gap(piece, form, position);
    case LOB_SHAPE_MESH: return triangle_gap(piece, form, position);
    default: return capsule_gap(piece, form, position);
    }
}

int face_borders(const Piece *piece, Form form, LobVec3 normal, LobPlane borders[MAX_BORDERS]) {
    if (piece->shape->kind == LOB_SHAPE_PLANE) return 0;
    if (piece->triangle && !form.boxed) {
        LobVec3 front = unit(triangle_cross(piece->triangle));
        for (int i = 0; i < 3; i++) borders[i] = triangle_border(piece->triangle, front, i);
        return 3;
    }
    Slabs set;
    (piece->triangle ? triangle_slabs : box_slabs)(&set, piece, form);
    int count = 0;
    for (const Slab *slab = set.slabs; slab < set.slabs + set.count; slab++) {
        if (same_direction(slab->axis, normal)) continue;
        borders[count++] = (LobPlane){lob_vec3_scale(slab->axis, slab->low), slab->axis};
        borders[count++] = (LobPlane){lob_vec3_scale(slab->axis, slab->high), lob_vec3_negate(slab->axis)};
    }
    return count;
}
