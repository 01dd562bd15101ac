/// Round a point, the arcs of one side leave and arrive by turns, and each pair has a polygon's corner between them.
#include "base/sort.h"
#include "geometry/exact.h"
#include "geometry/planar/graph.h"

#include <stdlib.h>

/// One end of an arc.
typedef struct Spoke {
    uint64_t hub; ///< Its point and side.
    LobVec2 direction;
    uint32_t arc;
    bool leaves;
} Spoke;

/// The back is mirrored, so that its inside is on the left too.
static Spoke spoke_of(const Graph *graph, uint32_t index, bool leaves) {
    Arc arc = graph->arcs.items[index];
    uint32_t point = leaves ? arc.from : arc.to, other = leaves ? arc.to : arc.from;
    LobVec2 direction = lob_vec2_sub(graph->points[other], graph->points[point]);
    return (Spoke){2 * (uint64_t)point + (arc.side < 0), {direction.x, direction.y * arc.side}, index, leaves};
}

static bool points_down(LobVec2 direction) {
    return direction.y < 0 || (direction.y == 0 && direction.x < 0);
}

/// Counter-clockwise. Along a seam or diagonal, the arriving arc closes one corner before the other opens the next.
static int compare_spokes(const void *first, const void *second) {
    const Spoke *a = first, *b = second;
    if (a->hub != b->hub) return a->hub < b->hub ? -1 : 1;
    int half = points_down(a->direction) - points_down(b->direction);
    int turn = half != 0 ? half : cross_sign(b->direction, a->direction);
    return turn != 0 ? turn : a->leaves - b->leaves;
}

uint32_t *graph_successors(const Graph *graph) {
    size_t count = 2 * graph->arcs.count;
    Spoke *spokes = arena_array(graph->arena, count, sizeof *spokes);
    uint32_t *successors = arena_array(graph->arena, graph->arcs.count, sizeof *successors);
    if (graph->arena->failed) return NULL;
    for (uint32_t i = 0; i < count; i++) spokes[i] = spoke_of(graph, i / 2, i % 2);
    stable_sort(spokes, count, sizeof *spokes, compare_spokes);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && spokes[end].hub == spokes[first].hub) end++;
        for (size_t i = first; i < end; i++)
            if (!spokes[i].leaves) successors[spokes[i].arc] = spokes[(i > first ? i : end) - 1].arc;
    }
    return successors;
}
