#include "geometry/convex/polygon.h"

#include "geometry/closest.h"

/// The corners found so far are the first `count` of `points`. They never overtake the points still to be read.
typedef struct Outline {
    LobVec3 *points;
    size_t count;
    const Span *span;
} Outline;

static void swap_points(LobVec3 *a, LobVec3 *b) {
    LobVec3 first = *a;
    *a = *b;
    *b = first;
}

/// Moves the points that are outside the edge by more than the tolerance to the front, the farthest first. Returns
/// their number.
static size_t gather_outside(const Span *span, LobVec3 a, LobVec3 b, LobVec3 *points, size_t count) {
    LobPlane side = {a, lob_vec3_normalized(lob_vec3_cross(lob_vec3_sub(b, a), span->normal))};
    size_t outside = 0;
    double farthest = 0;
    for (size_t i = 0; i < count; i++) {
        double distance = plane_distance(&side, points[i]);
        if (distance <= span->tolerance) continue;
        swap_points(&points[i], &points[outside]);
        if (distance > farthest) {
            farthest = distance;
            swap_points(&points[outside], points);
        }
        outside++;
    }
    return outside;
}

/// Adds the corners between `a` and `b`, from points that `gather_outside` chose. Each level of recursion has at most a
/// quarter of the area left, so the tolerance bounds the depth.
static void add_corners(Outline *outline, LobVec3 a, LobVec3 b, LobVec3 *points, size_t count) {
    if (count == 0) return;
    LobVec3 apex = points[0];
    size_t before = gather_outside(outline->span, a, apex, points + 1, count - 1);
    LobVec3 *rest = points + 1 + before;
    size_t after = gather_outside(outline->span, apex, b, rest, count - 1 - before);
    add_corners(outline, a, apex, points + 1, before);
    outline->points[outline->count++] = apex;
    add_corners(outline, apex, b, rest, after);
}

/// Ties for the farthest point leave corners in the middle of edges.
static size_t drop_straight_corners(LobVec3 *corners, size_t count, double tolerance) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Segment chord = {corners[kept > 0 ? kept - 1 : count - 1], corners[(i + 1) % count]};
        bool is_straight = lob_vec3_distance(closest_on_segment(chord, corners[i]), corners[i]) <= tolerance;
        if (!is_straight || kept + count - i <= 3) corners[kept++] = corners[i];
    }
    return kept;
}

size_t convex_polygon(LobVec3 *points, size_t count, const Span *span) {
    LobVec3 a = points[span->simplex[0]], b = points[span->simplex[1]];
    swap_points(points, &points[span->simplex[0]]);
    swap_points(points + 1, &points[span->simplex[1] == 0 ? span->simplex[0] : span->simplex[1]]);
    Outline outline = {points, 1, span};
    size_t before = gather_outside(span, a, b, points + 2, count - 2);
    LobVec3 *rest = points + 2 + before;
    size_t after = gather_outside(span, b, a, rest, count - 2 - before);
    add_corners(&outline, a, b, points + 2, before);
    points[outline.count++] = b;
    add_corners(&outline, b, a, rest, after);
    return drop_straight_corners(points, outline.count, span->tolerance);
}
