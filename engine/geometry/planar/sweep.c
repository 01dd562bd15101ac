/// A line sweeps the graph from left to right, as in Lee and Preparata's monotone decomposition. Arcs that become
/// neighbours on it are tested for a crossing, as in Shamos and Hoey's sweep.
#include "base/sort.h"
#include "geometry/exact.h"
#include "geometry/planar/graph.h"

#include <stdlib.h>

#define NO_SPAN UINT32_MAX

/// An arc from its left end to its right, and the gap above it. Those that the line cuts form a treap.
typedef struct Span {
    uint32_t left, right, arc;
    LobVec2 direction;
    int change;      ///< To the winding number, going up across it.
    int winding;     ///< In the gap.
    uint32_t helper; ///< The last point that the line has met in the gap.
    bool is_merge;   ///< Nothing leaves the helper to the right, so it still needs a diagonal.
    uint32_t below, above;
} Span;

typedef struct Sweep {
    Graph *graph;
    Span *spans;
    uint32_t root, started;
} Sweep;

/// Of two arcs that are one seam, the one that ends the inside comes first.
static int compare_spans(const void *first, const void *second) {
    const Span *a = first, *b = second;
    if (a->left != b->left) return a->left < b->left ? -1 : 1;
    int turn = cross_sign(b->direction, a->direction);
    if (turn != 0) return turn;
    return a->change != b->change ? a->change : (a->arc > b->arc) - (a->arc < b->arc);
}

/// 1 if the point is above the span's line.
static int side_of(const Sweep *sweep, const Span *span, uint32_t point) {
    const LobVec2 *points = sweep->graph->points;
    return cross_sign(span->direction, lob_vec2_sub(points[point], points[span->left]));
}

static bool spans_cross(const Sweep *sweep, const Span *a, const Span *b) {
    return a && b && side_of(sweep, a, b->left) * side_of(sweep, a, b->right) < 0 &&
           side_of(sweep, b, a->left) * side_of(sweep, b, a->right) < 0;
}

/// `low` gets the spans for which the point's side is at least `side`.
static void split(const Sweep *sweep, uint32_t tree, uint32_t point, int side, uint32_t *low, uint32_t *high) {
    while (tree != NO_SPAN) {
        Span *span = &sweep->spans[tree];
        bool is_low = side_of(sweep, span, point) >= side;
        *(is_low ? low : high) = tree;
        if (is_low) low = &span->above;
        else high = &span->below;
        tree = is_low ? span->above : span->below;
    }
    *low = *high = NO_SPAN;
}

static uint32_t priority(uint32_t span) {
    uint32_t mixed = (span + 1) * 0x9e3779b9u;
    return (mixed ^ mixed >> 15) * 0x85ebca6bu;
}

static uint32_t join(const Sweep *sweep, uint32_t low, uint32_t high) {
    uint32_t root, *slot = &root;
    while (low != NO_SPAN && high != NO_SPAN) {
        bool is_low = priority(low) > priority(high);
        *slot = is_low ? low : high;
        slot = is_low ? &sweep->spans[low].above : &sweep->spans[high].below;
        *(is_low ? &low : &high) = *slot;
    }
    *slot = low != NO_SPAN ? low : high;
    return root;
}

/// NULL for an empty tree.
static Span *outermost(const Sweep *sweep, uint32_t tree, bool is_top) {
    Span *span = NULL;
    for (; tree != NO_SPAN; tree = is_top ? span->above : span->below) span = &sweep->spans[tree];
    return span;
}

static void add_diagonal(const Sweep *sweep, const Span *gap, uint32_t point) {
    Graph *graph = sweep->graph;
    if (gap->winding != 0) LIST_ADD(graph->arena, graph->diagonals, (Arc){gap->helper, point, gap->winding});
}

/// False if a span of the tree passes through the point without ending.
static bool end_spans(const Sweep *sweep, uint32_t tree, uint32_t point) {
    while (tree != NO_SPAN) {
        const Span *span = &sweep->spans[tree];
        if (span->right != point) return false;
        if (span->is_merge) add_diagonal(sweep, span, point);
        tree = join(sweep, span->below, span->above);
    }
    return true;
}

static bool pass_point(Sweep *sweep, uint32_t point) {
    Graph *graph = sweep->graph;
    uint32_t low, ending, high;
    split(sweep, sweep->root, point, 1, &low, &high);
    split(sweep, high, point, 0, &ending, &high);
    if (!end_spans(sweep, ending, point)) return false;
    Span *under = outermost(sweep, low, true), *last = under;
    if (under && (under->is_merge || ending == NO_SPAN)) add_diagonal(sweep, under, point);
    for (; sweep->started < graph->arcs.count && sweep->spans[sweep->started].left == point; sweep->started++) {
        Span *span = &sweep->spans[sweep->started];
        int winding = last ? last->winding : 0;
        span->winding = winding + span->change;
        if (abs(span->winding) > 1 || spans_cross(sweep, last, span)) return false;
        graph->arcs.items[span->arc].side = winding + span->winding;
        low = join(sweep, low, sweep->started);
        last = span;
    }
    if (under) {
        under->helper = point;
        under->is_merge = last == under;
    }
    if (spans_cross(sweep, last, outermost(sweep, high, false))) return false;
    sweep->root = join(sweep, low, high);
    return true;
}

bool graph_sweep(Graph *graph) {
    Sweep sweep = {graph, arena_array(graph->arena, graph->arcs.count, sizeof(Span)), NO_SPAN};
    if (!sweep.spans) return false;
    for (uint32_t i = 0; i < graph->arcs.count; i++) {
        Arc arc = graph->arcs.items[i];
        if (arc.from == arc.to) return false;
        bool runs_right = arc.from < arc.to;
        uint32_t left = runs_right ? arc.from : arc.to, right = runs_right ? arc.to : arc.from;
        LobVec2 direction = lob_vec2_sub(graph->points[right], graph->points[left]);
        sweep.spans[i] = (Span){left, right, i, direction, runs_right ? 1 : -1, 0, left, false, NO_SPAN, NO_SPAN};
    }
    stable_sort(sweep.spans, graph->arcs.count, sizeof(Span), compare_spans);
    for (uint32_t point = 0; point < graph->point_count; point++)
        if (!pass_point(&sweep, point)) return false;
    return !graph->arena->failed;
}
