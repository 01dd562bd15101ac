#include "physics/collision/distance.h"

#include "physics/collision/gjk.h"

enum { MAX_DESCENTS = 8, MAX_ADVANCES = 32 };

Separation separation_along(const ConvexPiece *a, const ConvexPiece *b, LobVec3 normal) {
    LobVec3 deepest = lob_vec3_add_scaled(piece_support(a, lob_vec3_negate(normal)), normal, -a->radius);
    LobVec3 top = b->kind == PIECE_PLANE ? b->plane.point : piece_support(b, normal);
    double distance = lob_vec3_dot(lob_vec3_sub(deepest, top), normal) - b->radius;
    return (Separation){distance, normal, lob_vec3_add_scaled(deepest, normal, -distance)};
}

static Separation separation_across(const ConvexPiece *a, const ConvexPiece *b, CoreGap cores) {
    double length = magnitude(cores.gap);
    LobVec3 normal = lob_vec3_scale(cores.gap, 1 / length);
    return (Separation){length - a->radius - b->radius, normal, lob_vec3_add_scaled(cores.point, normal, b->radius)};
}

// Two boxes, by the separating axis test.

static void try_face_axes(const ConvexPiece *box, LobVec3 apart, LobVec3 extents, Separation *best) {
    LobVec3 gaps = lob_vec3_sub(lob_vec3_sub(lob_vec3_abs(apart), box->half), extents);
    int i = gaps.x > gaps.y ? 0 : 1; // a tie goes to the floor
    double gap = greater(gaps.x, gaps.y), side = gaps.x > gaps.y ? apart.x : apart.y;
    if (gaps.z > gap) i = 2, gap = gaps.z, side = apart.z;
    if (!(gap > best->distance)) return;
    best->distance = gap;
    best->normal = lob_vec3_scale(box->basis.axes[i], copysign(1, side));
}

static Separation box_to_box(const ConvexPiece *a, const ConvexPiece *b, double limit) {
    LobVec3 between = lob_vec3_sub(a->center, b->center), apart = basis_project(&b->basis, between);
    Basis axes, sizes; // those of `a`, in the space of `b`
    for (int i = 0; i < 3; i++) {
        axes.axes[i] = basis_project(&b->basis, a->basis.axes[i]);
        sizes.axes[i] = lob_vec3_abs(axes.axes[i]);
    }
    Separation best = {-INFINITY};
    try_face_axes(b, apart, basis_apply(&sizes, a->half), &best);
    if (best.distance > limit) return best;
    try_face_axes(a, basis_project(&a->basis, between), basis_project(&sizes, b->half), &best);
    if (best.distance > limit) return best;
    // A face gives a steadier manifold, so two edges must be clearly better.
    double to_beat = best.distance + EDGE_AXIS_MARGIN * lesser(largest_component(a->half), largest_component(b->half));
    const double halves[] = {a->half.x, a->half.y, a->half.z, a->half.x, a->half.y};
    double scores[9], sides[9], most = to_beat * fabs(to_beat); // squared, with their signs
    int found = -1;
    for (int i = 0; i < 3; i++) {
        // Each component is for the cross product of this edge with that axis of `b`.
        LobVec3 edge = axes.axes[i], size = sizes.axes[i], along = lob_vec3_cross(edge, apart);
        LobVec3 extents = {b->half.y * size.z + b->half.z * size.y, b->half.z * size.x + b->half.x * size.z,
                           b->half.x * size.y + b->half.y * size.x};
        extents = lob_vec3_add_scaled(extents, sizes.axes[(i + 2) % 3], halves[i + 1]);
        extents = lob_vec3_add_scaled(extents, sizes.axes[(i + 1) % 3], halves[i + 2]);
        LobVec3 gaps = lob_vec3_sub(lob_vec3_abs(along), extents);
        for (int j = 0; j < 3; j++) {
            double cosine = lob_vec3_component(edge, j), square = 1 - cosine * cosine,
                   gap = lob_vec3_component(gaps, j);
            scores[3 * i + j] = square < MIN_EDGE_AXIS_SQUARED ? -INFINITY : gap * fabs(gap) / square;
            sides[3 * i + j] = lob_vec3_component(along, j);
        }
    }
    for (int k = 0; k < 9; k++) {
        found += (scores[k] > most) * (k - found);
        most = greater(scores[k], most);
    }
    if (found < 0) return best;
    LobVec3 normal = lob_vec3_cross(b->basis.axes[found % 3], a->basis.axes[found / 3]);
    return (Separation){copysign(sqrt(fabs(most)), most),
                        lob_vec3_scale(normal, copysign(1 / magnitude(normal), sides[found]))};
}

// Cores that overlap.

static void try_direction(const ConvexPiece *a, const ConvexPiece *b, LobVec3 normal, Separation *best) {
    if (lob_vec3_is_zero(normal)) return;
    Separation found = separation_along(a, b, normal);
    if (found.distance > best->distance) *best = found;
}

/// `sign` is 1 for the faces of `b`, and -1 for those of `a`.
static void try_faces(const ConvexPiece *a, const ConvexPiece *b, double sign, Separation *best) {
    const ConvexPiece *piece = sign > 0 ? b : a;
    if (piece->kind == PIECE_HULL) {
        LobVec3 other = basis_project(&piece->basis, lob_vec3_sub(piece_center(sign > 0 ? a : b), piece->center));
        LobVec3 normal = basis_apply(&piece->basis, hull_nearest_face(piece->hull, other)->plane.normal);
        try_direction(a, b, lob_vec3_scale(normal, sign), best);
    }
    for (int i = 0; piece->kind == PIECE_BOX && i < 6; i++)
        try_direction(a, b, lob_vec3_scale(piece->basis.axes[i % 3], i < 3 ? 1 : -1), best);
    for (int i = 0; piece->kind == PIECE_TRIANGLE && i < 2; i++)
        try_direction(a, b, lob_vec3_scale(lob_vec3_normalized(triangle_cross(&piece->triangle)), i ? -1 : 1), best);
}

/// Lifts `a` just clear along the normal, and takes the direction of the gap from there as the next normal. That
/// descends to a way out that is shorter than any near it.
static Separation penetration(const ConvexPiece *a, const ConvexPiece *b, LobVec3 hint) {
    Separation best = {-INFINITY};
    try_direction(a, b, hint, &best);
    if (lob_vec3_is_zero(hint)) {
        try_direction(a, b, lob_vec3_normalized(lob_vec3_sub(piece_center(a), piece_center(b))), &best);
        try_direction(a, b, lob_vec3(0, 1, 0), &best);
        try_faces(a, b, -1, &best);
    }
    if (lob_vec3_is_zero(hint) || b->kind == PIECE_TRIANGLE) try_faces(a, b, 1, &best);
    double clearance = DESCENT_CLEARANCE * (piece_inner_radius(a) + lob_vec3_distance(best.point, piece_center(a)));
    CoreGap cores;
    for (int i = 0; i < MAX_DESCENTS; i++) {
        double lift = clearance - (best.distance + a->radius + b->radius);
        if (!gjk(a, lob_vec3_scale(best.normal, lift), b, best.normal, &cores)) break;
        LobVec3 last = best.normal;
        Separation across = separation_across(a, b, cores);
        best = separation_along(a, b, across.normal);
        best.point = across.point;
        if (lob_vec3_dot(last, best.normal) > SAME_NORMAL_COSINE) break;
    }
    return best;
}

// Any two.

static Separation capsule_to_capsule(const ConvexPiece *a, const ConvexPiece *b) {
    PointPair nearest =
        is_sphere(a) && is_sphere(b) ? (PointPair){a->core.a, b->core.a} : closest_between_segments(a->core, b->core);
    LobVec3 gap = lob_vec3_sub(nearest.first, nearest.second);
    double least = MIN_GAP_RATIO * (a->radius + b->radius);
    if (lob_vec3_length2(gap) > least * least) return separation_across(a, b, (CoreGap){gap, nearest.second});
    // The cores meet. This way out is at right angles to one of them, and stays in the plane of a flat world.
    LobVec3 axis = is_sphere(b) ? lob_vec3_sub(a->core.b, a->core.a) : lob_vec3_sub(b->core.b, b->core.a);
    LobVec3 normal = axis.x == 0 && axis.y == 0 ? lob_vec3(0, 1, 0) : lob_vec3_normalized(lob_vec3(-axis.y, axis.x, 0));
    Separation best = separation_along(a, b, normal);
    try_direction(a, b, lob_vec3_negate(normal), &best);
    return best;
}

/// From a box or a triangle to a point. False if the point is on it or in it.
static bool gap_to_point(const ConvexPiece *piece, LobVec3 point, double radius, CoreGap *cores) {
    cores->point =
        piece->kind == PIECE_BOX ? closest_in_box(piece, point) : closest_on_triangle(&piece->triangle, point);
    cores->gap = lob_vec3_sub(point, cores->point);
    return magnitude(cores->gap) > MIN_GAP_RATIO * (radius + largest_component(point));
}

/// The same from an end of a capsule's core. False too, unless that end is the core's nearest point.
static bool gap_to_end(const ConvexPiece *piece, const ConvexPiece *capsule, LobVec3 guess, CoreGap *cores) {
    LobVec3 axis = lob_vec3_sub(capsule->core.b, capsule->core.a);
    bool second = lob_vec3_dot(axis, guess) < 0;
    return gap_to_point(piece, second ? capsule->core.b : capsule->core.a, capsule->radius, cores) &&
           lob_vec3_dot(cores->gap, axis) * (second ? -1 : 1) >= 0;
}

Separation separation_between(const ConvexPiece *a, const ConvexPiece *b, LobVec3 hint, double limit) {
    if (b->kind == PIECE_PLANE) return separation_along(a, b, b->plane.normal);
    if (a->kind == PIECE_BOX && b->kind == PIECE_BOX) return box_to_box(a, b, limit);
    if (a->kind == PIECE_CAPSULE && b->kind == PIECE_CAPSULE) return capsule_to_capsule(a, b);
    CoreGap cores;
    bool apart;
    if (is_sphere(a) && b->kind != PIECE_HULL) apart = gap_to_point(b, a->core.a, a->radius, &cores);
    else if (is_sphere(b) && a->kind == PIECE_BOX) {
        apart = gap_to_point(a, b->core.a, b->radius, &cores);
        cores = (CoreGap){lob_vec3_negate(cores.gap), b->core.a};
    } else {
        LobVec3 guess = lob_vec3_is_zero(hint) ? lob_vec3_sub(piece_center(a), piece_center(b)) : hint;
        apart = (a->kind == PIECE_CAPSULE && b->kind != PIECE_HULL && gap_to_end(b, a, guess, &cores)) ||
                gjk(a, lob_vec3(0, 0, 0), b, guess, &cores);
    }
    return apart ? separation_across(a, b, cores) : penetration(a, b, hint);
}

double advance_piece(ConvexPiece *a, LobVec3 travel, const ConvexPiece *b, double margin, Separation *separation) {
    double fraction = 0;
    for (int i = 0; i < MAX_ADVANCES && separation->distance > margin; i++) {
        double closing = -lob_vec3_dot(travel, separation->normal);
        if (!(separation->distance - margin < closing * (1 - fraction))) return INFINITY;
        double step = lesser((separation->distance - margin + fabs(margin) / 2) / closing, 1 - fraction);
        fraction += step;
        shift_piece(a, lob_vec3_scale(travel, step));
        *separation = separation_between(a, b, separation->normal, INFINITY);
    }
    return fraction;
}
