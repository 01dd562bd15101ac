/// The extrude builder: a prism from a 2D outline.
#include "base/context.h"
#include "geometry/bvh.h"
#include "geometry/closest.h"
#include "mesh/draft.h"
#include "mesh/weld.h"

/// The points in the plane y = 0, with no consecutive duplicates. `boxes` has room for each edge's bounds.
typedef struct Outline {
    LobVec3 *points;
    LobBounds *boxes;
    size_t count;
} Outline;

static Segment outline_edge(const Outline *outline, size_t index) {
    return (Segment){outline->points[index], outline->points[(index + 1) % outline->count]};
}

/// Drops each point that equals its predecessor to within rounding, and last points that repeat the first.
static void read_outline(MeshDraft *draft, Outline *outline, const LobVec2 *points, size_t count) {
    double tolerance = 0;
    for (size_t i = 0; i < count; i++) tolerance = fmax(tolerance, WELD_TOLERANCE * hypot(points[i].x, points[i].y));
    for (size_t i = 0; i < count; i++) {
        LobVec3 point = {points[i].x, 0, points[i].y};
        if (!draft_check_point(draft, point)) return;
        if (i == 0 || lob_vec3_distance(point, outline->points[outline->count - 1]) > tolerance)
            outline->points[outline->count++] = point;
    }
    while (outline->count > 1 &&
           lob_vec3_distance(outline->points[0], outline->points[outline->count - 1]) <= tolerance)
        outline->count--;
}

/// Whether the ends of `other` are on opposite sides of `line`, by more than rounding error.
static bool straddles(Segment line, Segment other) {
    double a = triangle_cross(&(Triangle){line.a, line.b, other.a}).y,
           b = triangle_cross(&(Triangle){line.a, line.b, other.b}).y;
    double tolerance =
        WELD_TOLERANCE * lob_vec3_distance(line.a, line.b) * (lob_vec3_length(other.a) + lob_vec3_length(other.b));
    return fmin(a, b) < -tolerance && fmax(a, b) > tolerance;
}

static void check_crossings(MeshDraft *draft, const Outline *outline) {
    for (size_t i = 0; i < outline->count; i++)
        outline->boxes[i] = bounds_of((LobVec3[]){outline_edge(outline, i).a, outline_edge(outline, i).b}, 2);
    Bvh tree;
    draft_check_memory(draft, bvh_build(&draft->scratch, &tree, outline->boxes, outline->count));
    for (size_t i = 0; i < outline->count && !draft->failed; i++) {
        Segment edge = outline_edge(outline, i);
        BvhRayQuery query;
        bvh_query_ray(&query, &tree, edge.a, lob_vec3_sub(edge.b, edge.a), lob_vec3(0, 0, 0));
        for (uint32_t item; bvh_next_on_ray(&query, 1, &item);) {
            Segment other = outline_edge(outline, item);
            if (item <= i || !straddles(edge, other) || !straddles(other, edge)) continue;
            LobVec3 at = closest_between_segments(edge, other).first;
            draft_fail(draft, "the outline crosses itself at (%g, %g)", at.x, at.z);
        }
    }
    bvh_free(&draft->scratch, &tree);
}

/// As seen from +Y. Fails the draft if the outline has no area.
static void orient_counter_clockwise(MeshDraft *draft, Outline *outline) {
    LobVec3 *points = outline->points;
    double area = 0;
    for (size_t i = 2; i < outline->count; i++)
        area += triangle_cross(&(Triangle){points[0], points[i - 1], points[i]}).y;
    if (area == 0) draft_fail(draft, "the outline has no area");
    for (size_t i = 0; area < 0 && i < outline->count / 2; i++) {
        LobVec3 point = points[i];
        points[i] = points[outline->count - 1 - i];
        points[outline->count - 1 - i] = point;
    }
}

/// Point i becomes vertex 2i at the bottom and 2i + 1 at the top. The texture wraps once round the walls.
static void add_walls(MeshDraft *draft, const Outline *outline, double depth) {
    double length = 0, walked = 0;
    for (size_t i = 0; i < outline->count; i++) {
        Segment edge = outline_edge(outline, i);
        draft_add_vertex(draft, lob_vec3(edge.a.x, -depth / 2, edge.a.z));
        draft_add_vertex(draft, lob_vec3(edge.a.x, depth / 2, edge.a.z));
        length += lob_vec3_distance(edge.a, edge.b);
    }
    for (uint32_t i = 0; i < outline->count; i++) {
        uint32_t left = 2 * i, right = 2 * (uint32_t)((i + 1) % outline->count);
        double from = walked / length;
        walked += lob_vec3_distance(outline_edge(outline, i).a, outline_edge(outline, i).b);
        double to = walked / length;
        draft_add_face(draft,
                       (LobCorner[]){{left, .uv = {from, 0}},
                                     {right, .uv = {to, 0}},
                                     {right + 1, .uv = {to, 1}},
                                     {left + 1, .uv = {from, 1}}},
                       4);
    }
}

/// The texture covers the outline's bounds, oriented as on a box's top and bottom.
static void add_cap(MeshDraft *draft, const Outline *outline, bool top) {
    LobBounds bounds = bounds_of(outline->points, outline->count);
    LobVec3 size = lob_vec3_sub(bounds.max, bounds.min);
    for (size_t i = 0; i < outline->count; i++) {
        uint32_t index = (uint32_t)(top ? i : outline->count - 1 - i);
        LobVec3 offset = lob_vec3_sub(outline->points[index], bounds.min);
        LobVec2 uv = {offset.x / size.x, top ? 1 - offset.z / size.z : offset.z / size.z};
        draft_add_corner(draft, (LobCorner){2 * index + top, {0, top ? 1 : -1, 0}, uv});
    }
    draft_close_face(draft);
}

LobMesh *lob_mesh_extrude(const LobContext *context, const LobVec2 *points, size_t count, double depth,
                          LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "depth", depth);
    if (!draft_check_corners(&draft, count)) return draft_finish(&draft);
    Outline outline = {memory_allocate(&draft.scratch, count, sizeof(LobVec3))};
    outline.boxes = memory_allocate(&draft.scratch, count, sizeof(LobBounds));
    if (outline.points && outline.boxes) read_outline(&draft, &outline, points, count);
    else draft_check_memory(&draft, false);
    check_crossings(&draft, &outline);
    orient_counter_clockwise(&draft, &outline);
    add_walls(&draft, &outline, depth);
    add_cap(&draft, &outline, true);
    add_cap(&draft, &outline, false);
    memory_free(&draft.scratch, outline.boxes, count, sizeof(LobBounds));
    memory_free(&draft.scratch, outline.points, count, sizeof(LobVec3));
    return draft_finish(&draft);
}
