/// The extrude builder: a prism from a 2D outline and its holes.
#include "base/elementary/real.h"
#include "geometry/bvh.h"
#include "geometry/closest.h"
#include "geometry/planar/region.h"
#include "mesh/draft.h"
#include "mesh/weld.h"

/// The loops in the plane y = 0, one after another. Edge i starts at point i.
typedef struct Plan {
    Arena arena;
    LobVec3 *points;
    LobEdge *edges;
    size_t count;
} Plan;

static Segment plan_edge(const Plan *plan, size_t index) {
    return (Segment){plan->points[index], plan->points[plan->edges[index].b]};
}

/// Drops each point that equals its predecessor to within rounding, and last points that repeat the first. Returns how
/// many are left.
static size_t read_points(MeshDraft *draft, LobOutline outline, LobVec3 *points) {
    double tolerance = 0;
    size_t count = 0;
    for (size_t i = 0; i < outline.count; i++)
        tolerance = real_max(tolerance, WELD_TOLERANCE * real_hypot(outline.points[i].x, outline.points[i].y));
    for (size_t i = 0; i < outline.count; i++) {
        LobVec3 point = {outline.points[i].x, 0, outline.points[i].y};
        if (!draft_check_point(draft, point)) return 0;
        if (i == 0 || lob_vec3_distance(point, points[count - 1]) > tolerance) points[count++] = point;
    }
    while (count > 1 && lob_vec3_distance(points[0], points[count - 1]) <= tolerance) count--;
    return count;
}

/// Seen from +Y, the outline is made counter-clockwise and a hole clockwise. False if the loop has no area.
static bool add_loop(MeshDraft *draft, Plan *plan, LobOutline outline, bool is_hole) {
    LobVec3 *points = plan->points + plan->count;
    size_t count = read_points(draft, outline, points);
    double area = 0;
    for (size_t i = 2; i < count; i++) area += triangle_cross(&(Triangle){points[0], points[i - 1], points[i]}).y;
    for (size_t i = 0; (area < 0) != is_hole && i < count / 2; i++) {
        LobVec3 point = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = point;
    }
    uint32_t first = (uint32_t)plan->count;
    for (uint32_t i = 0; i < count; i++) plan->edges[plan->count++] = (LobEdge){first + i, first + (i + 1) % count};
    return area != 0;
}

/// Whether the ends of `other` are on opposite sides of `line`, by more than rounding error.
static bool straddles(Segment line, Segment other) {
    double a = triangle_cross(&(Triangle){line.a, line.b, other.a}).y,
           b = triangle_cross(&(Triangle){line.a, line.b, other.b}).y;
    double tolerance =
        WELD_TOLERANCE * lob_vec3_distance(line.a, line.b) * (lob_vec3_length(other.a) + lob_vec3_length(other.b));
    return real_min(a, b) < -tolerance && real_max(a, b) > tolerance;
}

/// Tells a tangled plan that crosses itself from one that only touches itself.
static void check_crossings(MeshDraft *draft, Plan *plan, const char *what_crosses) {
    LobBounds *boxes = arena_array(&plan->arena, plan->count, sizeof *boxes);
    if (!draft_check_memory(draft, boxes)) return;
    for (size_t i = 0; i < plan->count; i++)
        boxes[i] = bounds_of((LobVec3[]){plan_edge(plan, i).a, plan_edge(plan, i).b}, 2);
    Bvh tree;
    draft_check_memory(draft, bvh_build(&draft->scratch, &tree, boxes, plan->count));
    for (size_t i = 0; i < plan->count && !draft->failed; i++) {
        Segment edge = plan_edge(plan, i);
        BvhRayQuery query;
        bvh_query_ray(&query, &tree, edge.a, lob_vec3_sub(edge.b, edge.a), lob_vec3(0, 0, 0));
        for (uint32_t item; bvh_next_on_ray(&query, 1, &item);) {
            Segment other = plan_edge(plan, item);
            if (item <= i || !straddles(edge, other) || !straddles(other, edge)) continue;
            LobVec3 at = closest_between_segments(edge, other).first;
            draft_fail(draft, "%s at (%g, %g)", what_crosses, at.x, at.z);
        }
    }
    bvh_free(&draft->scratch, &tree);
}

/// Returns the points of a cap, with its seams. An outline with no holes may touch itself.
static const uint32_t *find_cap(MeshDraft *draft, Plan *plan, size_t hole_count, size_t *count) {
    Polygons faces;
    Region region = {plan->points, plan->edges, plan->count, {0, 1, 0}};
    bool is_simple = !draft->failed && region_faces(&plan->arena, &region, &faces);
    if (!is_simple)
        check_crossings(draft, plan, hole_count > 0 ? "the outline and its holes cross" : "the outline crosses itself");
    *count = plan->count;
    if (hole_count == 0) return arena_indices(&plan->arena, plan->count);
    if (!is_simple || faces.has_back) {
        draft_fail(draft, "each hole must lie inside the outline, and touch neither that nor another hole");
        return NULL;
    }
    *count = faces.corners.count;
    return faces.corners.items;
}

/// Point i becomes vertex 2i at the bottom and 2i + 1 at the top. The texture wraps once round all the walls.
static void add_walls(MeshDraft *draft, const Plan *plan, double depth) {
    double length = 0, walked = 0;
    for (size_t i = 0; i < plan->count; i++) {
        Segment edge = plan_edge(plan, i);
        draft_add_vertex(draft, lob_vec3(edge.a.x, -depth / 2, edge.a.z));
        draft_add_vertex(draft, lob_vec3(edge.a.x, depth / 2, edge.a.z));
        length += lob_vec3_distance(edge.a, edge.b);
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        uint32_t left = 2 * i, right = 2 * plan->edges[i].b;
        double from = walked / length;
        walked += lob_vec3_distance(plan_edge(plan, i).a, plan_edge(plan, i).b);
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
static void add_cap(MeshDraft *draft, const Plan *plan, const uint32_t *cap, size_t count, bool top) {
    LobBounds bounds = bounds_of(plan->points, plan->count);
    LobVec3 size = lob_vec3_sub(bounds.max, bounds.min);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = cap[top ? i : count - 1 - i];
        LobVec3 offset = lob_vec3_sub(plan->points[index], bounds.min);
        LobVec2 uv = {offset.x / size.x, top ? 1 - offset.z / size.z : offset.z / size.z};
        draft_add_corner(draft, (LobCorner){2 * index + top, {0, top ? 1 : -1, 0}, uv});
    }
    draft_close_face(draft);
}

LobMesh *lob_mesh_extrude_with_holes(const LobContext *context, LobOutline outline, const LobOutline *holes,
                                     size_t hole_count, double depth, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "depth", depth);
    size_t count = outline.count;
    for (size_t i = 0; i < hole_count && draft_check_corners(&draft, holes[i].count); i++) count += holes[i].count + 2;
    if (!draft_check_corners(&draft, outline.count) || !draft_check_corners(&draft, count)) return draft_finish(&draft);
    Plan plan = {arena_start(context)};
    plan.points = arena_array(&plan.arena, count, sizeof(LobVec3));
    plan.edges = arena_array(&plan.arena, count, sizeof(LobEdge));
    bool has_area = draft_check_memory(&draft, plan.edges) && add_loop(&draft, &plan, outline, false);
    for (size_t i = 0; i < hole_count && has_area && !draft.failed; i++)
        if (!add_loop(&draft, &plan, holes[i], true)) draft_fail(&draft, "hole %zu has no area", i + 1);
    const uint32_t *cap = find_cap(&draft, &plan, has_area ? hole_count : 0, &count);
    if (!has_area) draft_fail(&draft, "the outline has no area");
    if (draft_check_memory(&draft, cap)) {
        add_walls(&draft, &plan, depth);
        add_cap(&draft, &plan, cap, count, true);
        add_cap(&draft, &plan, cap, count, false);
    }
    arena_free(&plan.arena);
    return draft_finish(&draft);
}

LobMesh *lob_mesh_extrude(const LobContext *context, const LobVec2 *points, size_t count, double depth,
                          LobError *error) {
    return lob_mesh_extrude_with_holes(context, (LobOutline){points, count}, NULL, 0, depth, error);
}
