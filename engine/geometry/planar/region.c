#include "base/elementary/real.h"
#include "base/sort.h"
#include "base/union_find.h"
#include "geometry/exact.h"
#include "geometry/planar/graph.h"

#include <stdlib.h>

LobVec2 project_along(LobVec3 p, LobVec3 normal) {
    LobVec3 size = lob_vec3_abs(normal);
    if (size.x > size.y && size.x > size.z) return lob_vec2(p.y, normal.x < 0 ? -p.z : p.z);
    return size.y > size.z ? lob_vec2(p.z, normal.y < 0 ? -p.x : p.x) : lob_vec2(p.x, normal.z < 0 ? -p.y : p.y);
}

/// The start of edge `index / 2` if the index is even, and otherwise its end.
typedef struct EdgeEnd {
    LobVec2 point;
    uint32_t vertex, index;
} EdgeEnd;

static int compare_ends(const void *first, const void *second) {
    const EdgeEnd *a = first, *b = second;
    if (a->point.x != b->point.x) return a->point.x < b->point.x ? -1 : 1;
    if (a->point.y != b->point.y) return a->point.y < b->point.y ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static EdgeEnd *sorted_ends(Arena *arena, const Region *region) {
    size_t count = 2 * region->edge_count;
    EdgeEnd *ends = arena_array(arena, count, sizeof *ends);
    if (!ends) return NULL;
    double largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = i % 2 ? region->edges[i / 2].b : region->edges[i / 2].a;
        ends[i] = (EdgeEnd){project_along(region->vertices[vertex], region->normal), vertex, i};
        largest = real_max(largest, real_max(fabs(ends[i].point.x), fabs(ends[i].point.y)));
    }
    double scale = grid_scale(largest);
    for (size_t i = 0; i < count; i++)
        ends[i].point = lob_vec2(rint(ends[i].point.x * scale), rint(ends[i].point.y * scale));
    stable_sort(ends, count, sizeof *ends, compare_ends);
    return ends;
}

/// Two vertices in one place are a tangle.
static bool make_swept_graph(Graph *graph, Arena *arena, const Region *region) {
    size_t count = region->edge_count;
    *graph = (Graph){arena, arena_array(arena, count, sizeof(LobVec2))};
    graph->corners = arena_array(arena, count, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) LIST_ADD(arena, graph->arcs, (Arc){0});
    const EdgeEnd *ends = sorted_ends(arena, region);
    if (arena->failed) return false;
    for (const EdgeEnd *end = ends; end < ends + 2 * count; end++) {
        if (end == ends || end->point.x != end[-1].point.x || end->point.y != end[-1].point.y)
            graph->points[graph->point_count++] = end->point;
        else if (end->vertex != end[-1].vertex) return false;
        uint32_t point = (uint32_t)graph->point_count - 1, edge = end->index / 2;
        Arc *arc = &graph->arcs.items[edge];
        *(end->index % 2 ? &arc->to : &arc->from) = point;
        if (end->index % 2 == 0) graph->corners[point] = edge;
    }
    return graph_sweep(graph);
}

static void add_both_ways(Graph *graph, Arc diagonal) {
    LIST_ADD(graph->arena, graph->arcs, diagonal);
    LIST_ADD(graph->arena, graph->arcs, (Arc){diagonal.to, diagonal.from, diagonal.side});
}

/// The polygons' corners are indices of arcs.
static bool trace(const Graph *graph, Polygons *polygons) {
    Arena *arena = graph->arena;
    const uint32_t *successors = graph_successors(graph);
    bool *is_traced = arena_array(arena, graph->arcs.count, sizeof *is_traced);
    *polygons = (Polygons){0};
    for (uint32_t first = 0; first < graph->arcs.count && !arena->failed; first++) {
        if (is_traced[first]) continue;
        for (uint32_t arc = first; !is_traced[arc]; arc = successors[arc]) {
            is_traced[arc] = true;
            LIST_ADD(arena, polygons->corners, arc);
        }
        LIST_ADD(arena, polygons->ends, (uint32_t)polygons->corners.count);
        polygons->has_back |= graph->arcs.items[first].side < 0;
    }
    return !arena->failed;
}

static uint32_t corner_of(const Graph *graph, const Region *region, uint32_t arc) {
    return arc < region->edge_count ? arc : graph->corners[graph->arcs.items[arc].from];
}

/// False if they were joined already. A point is in one set for each side.
static bool join_ends(uint32_t *sets, Arc arc) {
    uint32_t a = first_of_set(sets, 2 * arc.from + (arc.side < 0)), b = first_of_set(sets, 2 * arc.to + (arc.side < 0));
    join_sets(sets, a, b);
    return a != b;
}

/// The seams are the diagonals that join what is not yet joined.
bool region_faces(Arena *arena, const Region *region, Polygons *faces) {
    Graph graph;
    uint32_t *sets = make_swept_graph(&graph, arena, region) ? arena_indices(arena, 2 * graph.point_count) : NULL;
    if (!sets) return false;
    for (size_t i = 0; i < graph.arcs.count; i++) join_ends(sets, graph.arcs.items[i]);
    for (size_t i = 0; i < graph.diagonals.count; i++)
        if (join_ends(sets, graph.diagonals.items[i])) add_both_ways(&graph, graph.diagonals.items[i]);
    if (!trace(&graph, faces)) return false;
    for (size_t i = 0; i < faces->corners.count; i++)
        faces->corners.items[i] = corner_of(&graph, region, faces->corners.items[i]);
    return true;
}

static uint32_t point_of(const Graph *graph, uint32_t arc) {
    return graph->arcs.items[arc].from;
}

static bool turns_left(const Graph *graph, LobTriangle arcs) {
    LobVec2 p[3];
    for (int i = 0; i < 3; i++) p[i] = graph->points[point_of(graph, arcs.corners[i])];
    return cross_sign(lob_vec2_sub(p[1], p[0]), lob_vec2_sub(p[2], p[0])) > 0;
}

/// Garey's method. Corners are taken from left to right, and the stack holds the reflex chain of those that are not
/// yet cut off. Writes `count - 2` triangles of arcs.
static void triangulate_monotone(const Graph *graph, const uint32_t *arcs, size_t count, uint32_t *stack,
                                 LobTriangle *triangles) {
    size_t lower = 0, height = 1;
    for (size_t i = 1; i < count; i++)
        if (point_of(graph, arcs[i]) < point_of(graph, arcs[lower])) lower = i;
    size_t upper = lower + count;
    stack[0] = arcs[lower];
    bool was_lower = true;
    for (size_t taken = 1; taken < count; taken++) {
        bool is_lower = point_of(graph, arcs[(lower + 1) % count]) < point_of(graph, arcs[(upper - 1) % count]);
        bool sees_all = is_lower != was_lower || taken == count - 1;
        uint32_t arc = arcs[(is_lower ? ++lower : --upper) % count], top = stack[height - 1];
        for (; height > 1; height--) {
            LobTriangle triangle = {{stack[height - 1 - was_lower], stack[height - 2 + was_lower], arc}};
            if (!sees_all && !turns_left(graph, triangle)) break;
            *triangles++ = triangle;
        }
        if (sees_all) stack[0] = top;
        stack[height++] = arc;
        was_lower = is_lower;
    }
}

bool region_triangles(Arena *arena, const Region *region, LobTriangle *triangles, size_t count) {
    Graph graph;
    Polygons pieces;
    if (!make_swept_graph(&graph, arena, region)) return false;
    for (size_t i = 0; i < graph.diagonals.count; i++) add_both_ways(&graph, graph.diagonals.items[i]);
    uint32_t *stack = arena_array(arena, graph.arcs.count, sizeof *stack);
    if (!trace(&graph, &pieces) || pieces.has_back || pieces.corners.count != count + 2 * pieces.ends.count)
        return false;
    for (size_t i = 0, first = 0; i < pieces.ends.count; first = pieces.ends.items[i++])
        triangulate_monotone(&graph, pieces.corners.items + first, pieces.ends.items[i] - first, stack,
                             triangles + first - 2 * i);
    for (size_t i = 0; i < 3 * count; i++)
        triangles[i / 3].corners[i % 3] = corner_of(&graph, region, triangles[i / 3].corners[i % 3]);
    return true;
}
