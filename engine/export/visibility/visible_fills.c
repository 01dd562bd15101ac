#include "export/visibility/visible_fills.h"

/// A piece is halved while it is this many times the size of what covers it, so that cuts stay short.
enum { MAX_SIZE_RATIO = 8 };
/// After so many cuts, painting a surface is cheaper than proving that it is hidden.
enum { MAX_TRIAL_CUTS = 64 };
/// What clipping a piece to a surface counts toward MAX_VISIBILITY_TESTS, for each of the surface's sides.
enum { TESTS_PER_SIDE = 2 };
/// Surfaces whose depths differ by less than this fraction are coplanar, and the later one is in front.
static const double COPLANAR_FRACTION = 1e-9;
/// In units: how far pieces overlap, and the shortest side whose direction can be trusted.
static const double OVERLAP = 0.02, SHORTEST_SIDE = 1e-6;

typedef struct FillQuery {
    Surfaces *surfaces;
    const Surface *surface;
    Pieces *pending;
    bool is_trial; ///< Surfaces that are yet to be painted cover it too.
    Polygon piece;
    LobBounds bounds; ///< Of the piece and all that is in front of it.
} FillQuery;

/// Where one surface is in front of another, as half-planes.
typedef struct Cover {
    Linear sides[MAX_CIRCLE_SIDES + 1];
    int count;
    LobBounds bounds;
} Cover;

static void push_piece(Arena *arena, Pieces *pieces, const Polygon *piece) {
    if (polygon_is_sliver(piece)) return;
    for (int i = 0; i < piece->count; i++) LIST_ADD(arena, pieces->corners, piece->corners[i]);
    LIST_ADD(arena, pieces->counts, piece->count);
}

/// Pushes the part of `piece` that is outside the half-plane, and keeps the rest.
static void split_piece(FillQuery *query, Linear half_plane) {
    Polygon outside;
    polygon_set(&outside, query->piece.corners, query->piece.count);
    polygon_clip(&outside, linear_negate(half_plane));
    push_piece(&query->surfaces->arena, query->pending, &outside);
    polygon_clip(&query->piece, half_plane);
}

static bool pop_piece(FillQuery *query) {
    Pieces *pending = query->pending;
    if (pending->counts.count == 0 || !surfaces_check(query->surfaces)) return false;
    int count = pending->counts.items[--pending->counts.count];
    pending->corners.count -= count;
    polygon_set(&query->piece, pending->corners.items + pending->corners.count, count);
    double farthest = INFINITY;
    for (int i = 0; i < count; i++)
        farthest = lesser(farthest, linear_at(query->surface->reversed_z, query->piece.corners[i]));
    query->bounds = polygon_bounds(&query->piece);
    query->bounds.min.z = surfaces_nearness(query->surfaces, farthest);
    query->bounds.max.z = INFINITY;
    return true;
}

static Linear where_in_front(const Surface *front, const Surface *back, LobVec2 near_point) {
    Linear a = front->reversed_z, b = back->reversed_z;
    double tie = copysign(COPLANAR_FRACTION * linear_at(b, near_point), front > back ? 1 : -1);
    return (Linear){a.dx - b.dx, a.dy - b.dy, a.at_origin - b.at_origin + tie};
}

static bool reaches_into(const Polygon *piece, Linear half_plane) {
    for (int i = 0; i < piece->count; i++)
        if (linear_at(half_plane, piece->corners[i]) > 0) return true;
    return false;
}

/// Whether `other` covers some of the piece. If so, `cover` says where.
static bool covers(const FillQuery *query, const Surface *other, Cover *cover) {
    bool is_solid = other->opacity == OPACITY_SOLID && (query->is_trial || other->is_painted);
    if (other == query->surface || !(is_solid || other->opacity == OPACITY_BLANK)) return false;
    Linear in_front = where_in_front(other, query->surface, query->piece.corners[0]);
    if (!reaches_into(&query->piece, in_front)) return false;
    cover->count = other->is_disc ? disc_sides(&other->disc, 0, cover->sides) : 3;
    query->surfaces->tests += (size_t)TESTS_PER_SIDE * cover->count;
    for (int i = 0; i < cover->count; i++) {
        if (!other->is_disc) cover->sides[i] = other->sides[i];
        if (!reaches_into(&query->piece, cover->sides[i])) return false;
    }
    cover->sides[cover->count++] = in_front;
    Polygon covered;
    polygon_set(&covered, query->piece.corners, query->piece.count);
    for (int i = 0; i < cover->count; i++) polygon_clip(&covered, cover->sides[i]);
    return !polygon_is_sliver(&covered);
}

/// Puts the nearest box first.
static double box_distance(const void *data, const LobBounds *bounds) {
    const FillQuery *query = data;
    query->surfaces->tests++;
    return bounds_overlap(query->bounds, *bounds) ? -bounds->max.z : NAN;
}

static bool find_cover_in(const FillQuery *query, const Bvh *bvh, Cover *cover) {
    const Surfaces *surfaces = query->surfaces;
    BvhTraversal traversal;
    bvh_traversal_start(&traversal, bvh, box_distance, query);
    for (uint32_t i; bvh_traversal_next(&traversal, box_distance, query, INFINITY, &i);) {
        cover->bounds = surfaces->bounds.items[i];
        if (bounds_overlap(query->bounds, cover->bounds) && covers(query, &surfaces->all.items[i], cover)) return true;
    }
    return false;
}

/// Solid discs are painted from far to near, so they need not be cut by each other.
static bool find_cover(const FillQuery *query, Cover *cover) {
    bool is_solid_disc = query->surface->is_disc && query->surface->opacity == OPACITY_SOLID;
    return find_cover_in(query, &query->surfaces->faces, cover) ||
           (!is_solid_disc && find_cover_in(query, &query->surfaces->discs, cover));
}

/// Replaces the piece by its parts that are not covered, or by its halves.
static void cut_piece(FillQuery *query, const Cover *cover) {
    LobVec3 size = lob_vec3_sub(query->bounds.max, query->bounds.min), middle = bounds_center(query->bounds);
    LobVec3 cover_size = lob_vec3_sub(cover->bounds.max, cover->bounds.min);
    if (greater(size.x, size.y) > MAX_SIZE_RATIO * greater(cover_size.x, cover_size.y)) {
        split_piece(query, size.x > size.y ? (Linear){1, 0, -middle.x} : (Linear){0, 1, -middle.y});
        push_piece(&query->surfaces->arena, query->pending, &query->piece);
        return;
    }
    for (int i = 0; i < cover->count; i++) split_piece(query, cover->sides[i]);
}

static void start_query(FillQuery *query, const Polygon *outline, bool is_trial) {
    query->is_trial = is_trial;
    query->pending->corners.count = query->pending->counts.count = 0;
    push_piece(&query->surfaces->arena, query->pending, outline);
}

/// Clips `polygon` to `limit` grown by OVERLAP.
static void clip_loosely(Polygon *polygon, const Polygon *limit) {
    for (int i = 0; i < limit->count; i++) {
        LobVec2 a = limit->corners[i], b = limit->corners[(i + 1) % limit->count];
        if (fabs(b.x - a.x) + fabs(b.y - a.y) < SHORTEST_SIDE) continue;
        Linear side = side_through(a, b);
        side.at_origin += OVERLAP;
        polygon_clip(polygon, side);
    }
}

/// Grows the piece by OVERLAP, but not past the surface's outline.
static void keep_piece(const FillQuery *query, const Polygon *outline, Pieces *pieces) {
    Polygon grown, box;
    polygon_set(&grown, outline->corners, outline->count);
    polygon_from_bounds(&box, query->bounds);
    clip_loosely(&grown, &query->piece);
    clip_loosely(&grown, &box); // blunts the sharp corners
    push_piece(&query->surfaces->arena, pieces, &grown);
}

/// Counts the cuts that it takes to find a piece that shows in the finished picture. -1 if there is none.
static int count_trial_cuts(FillQuery *query, const Polygon *outline) {
    Cover cover;
    start_query(query, outline, true);
    for (int cuts = 0; pop_piece(query); cuts++) {
        if (cuts == MAX_TRIAL_CUTS || !find_cover(query, &cover)) return cuts;
        cut_piece(query, &cover);
    }
    return -1;
}

static void cut_outline(FillQuery *query, const Polygon *outline, Fill *fill) {
    Cover cover;
    for (start_query(query, outline, false); pop_piece(query);) {
        bool is_covered = find_cover(query, &cover);
        fill->is_cut |= is_covered;
        if (is_covered) cut_piece(query, &cover);
        else if (fill->is_cut) keep_piece(query, outline, &fill->pieces);
    }
}

bool find_fill(Surfaces *surfaces, const Surface *surface, Fill *fill) {
    FillQuery query = {surfaces, surface, &fill->pending};
    Polygon outline;
    surface_outline(surfaces, surface, &outline);
    fill->pieces.corners.count = fill->pieces.counts.count = 0;
    fill->is_cut = false;
    int cuts = count_trial_cuts(&query, &outline);
    if (cuts < 0) return false;
    if (cuts > 0) cut_outline(&query, &outline, fill);
    if (!fill->is_cut) push_piece(&surfaces->arena, &fill->pieces, &outline);
    return fill->pieces.counts.count > 0 && surfaces_check(surfaces);
}
