/// Dashes a mesh's edges. Those of a finely divided curve are each shorter than a dash, so they are dashed as one.
///
/// Edge i has the *ends* 2i and 2i + 1. Two ends at a vertex are joined if each is the other's straightest way on.
#include "render/project/instance.h"

#include <stdlib.h>

/// The cosine of the sharpest turn in a stroke: 50 degrees, so that an octagon is a curve and a hexagon has corners.
static const double MIN_TURN_COSINE = 0.64;
/// Strokes end at a vertex with more edges than this, where comparing all their pairs would be slow.
enum { MAX_JOINED_DEGREE = 12 };
static const uint32_t NO_END = UINT32_MAX;

typedef struct End {
    uint32_t next_at_vertex; ///< The ends at one vertex make a list.
    uint32_t straightest;
    bool is_drawn;
} End;

typedef struct Strokes {
    Projector *projector;
    const Instance *instance;
    const DrawnEdge *edges;
    End *ends;
    uint32_t *first_at_vertex;
} Strokes;

static uint32_t vertex_of(const Strokes *strokes, uint32_t end) {
    LobEdge edge = strokes->edges[end / 2].ends;
    return end % 2 ? edge.b : edge.a;
}

/// Away from the end's vertex, in the mesh's own space, so that strokes do not change with the view.
static LobVec3 direction_of(const Strokes *strokes, uint32_t end) {
    const LobVec3 *vertices = strokes->instance->mesh->vertices;
    return lob_vec3_normalized(lob_vec3_sub(vertices[vertex_of(strokes, end ^ 1)], vertices[vertex_of(strokes, end)]));
}

/// A silhouette zigzags over the mesh but looks smooth, so two of its edges join at any angle.
static uint32_t find_straightest(const Strokes *strokes, uint32_t end) {
    LobVec3 arrival = direction_of(strokes, end ^ 1);
    uint32_t best = NO_END, other = strokes->first_at_vertex[vertex_of(strokes, end)];
    double best_score = MIN_TURN_COSINE;
    for (int degree = 0; other != NO_END; other = strokes->ends[other].next_at_vertex) {
        if (++degree > MAX_JOINED_DEGREE) return NO_END;
        bool is_silhouette = strokes->edges[end / 2].is_smooth && strokes->edges[other / 2].is_smooth;
        double score = lob_vec3_dot(arrival, direction_of(strokes, other)) + (is_silhouette ? 2 : 0);
        if (other == end || !(score > best_score)) continue;
        best = other;
        best_score = score;
    }
    return best;
}

static uint32_t joined_to(const Strokes *strokes, uint32_t end) {
    uint32_t other = strokes->ends[end].straightest;
    return other != NO_END && strokes->ends[other].straightest == end ? other : NO_END;
}

/// The near end of the next edge in the stroke that starts at `first`, or NO_END.
static uint32_t next_in_stroke(const Strokes *strokes, uint32_t end, uint32_t first) {
    uint32_t next = joined_to(strokes, end ^ 1);
    return next == first ? NO_END : next;
}

static LobVec3 eye_end(const Strokes *strokes, uint32_t end) {
    return eye_vertex(strokes->instance, vertex_of(strokes, end));
}

static void emit_stroke(const Strokes *strokes, uint32_t first, bool is_closed) {
    Projector *projector = strokes->projector;
    const Projection *projection = &projector->projection;
    double length = 0;
    for (uint32_t end = first; end != NO_END; end = next_in_stroke(strokes, end, first)) {
        length += projected_length(projection, eye_end(strokes, end), eye_end(strokes, end ^ 1));
        strokes->ends[end].is_drawn = strokes->ends[end ^ 1].is_drawn = true;
    }
    Pen plain = projector_pen(projector), pen = pen_fitted(&plain, length, is_closed);
    for (uint32_t end = first; end != NO_END && !projector->failed; end = next_in_stroke(strokes, end, first)) {
        pen.style.open_side = (int8_t)(strokes->edges[end / 2].open_side * (end % 2 ? -1 : 1));
        pen_segment(&pen, projection, eye_end(strokes, end), eye_end(strokes, end ^ 1), NULL);
    }
}

static void emit_strokes(const Strokes *strokes, uint32_t end_count) {
    End *ends = strokes->ends;
    for (size_t i = 0; i < strokes->instance->mesh->vertex_count; i++) strokes->first_at_vertex[i] = NO_END;
    for (uint32_t end = 0; end < end_count; end++) {
        uint32_t *first = &strokes->first_at_vertex[vertex_of(strokes, end)];
        ends[end] = (End){*first};
        *first = end;
    }
    for (uint32_t end = 0; end < end_count; end++) ends[end].straightest = find_straightest(strokes, end);
    for (uint32_t end = 0; end < end_count; end++)
        if (!ends[end].is_drawn && joined_to(strokes, end) == NO_END) emit_stroke(strokes, end, false);
    for (uint32_t end = 0; end < end_count; end++)
        if (!ends[end].is_drawn) emit_stroke(strokes, end, true);
}

bool emit_dashed_edges(Projector *projector, const Instance *instance, const DrawnEdge *edges, size_t count) {
    if (count == 0) return true;
    Strokes strokes = {projector, instance, edges, calloc(2 * count, sizeof(End)),
                       calloc(instance->mesh->vertex_count, sizeof(uint32_t))};
    bool has_memory = strokes.ends && strokes.first_at_vertex;
    if (has_memory) emit_strokes(&strokes, (uint32_t)(2 * count));
    free(strokes.ends);
    free(strokes.first_at_vertex);
    return has_memory;
}
