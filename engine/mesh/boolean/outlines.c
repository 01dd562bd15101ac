/// What a boolean keeps of the operands' own edges.
#include "mesh/boolean/boolean.h"

#include <stdlib.h>

void add_piece(Boolean *boolean, Piece piece, int weight) {
    if (weight < 0) piece = (Piece){piece.to, piece.from, piece.facet};
    for (int i = 0; i < abs(weight); i++) LIST_ADD(&boolean->arena, boolean->pieces, piece);
}

static uint64_t edge_key(uint64_t a, uint64_t b) {
    return a < b ? a << 32 | b : b << 32 | a;
}

static const Crossing *first_crossing_from(const Boolean *boolean, uint64_t key) {
    const Crossing *first = boolean->crossings.items;
    for (size_t count = boolean->crossings.count; count > 0;) {
        size_t half = count / 2;
        bool is_before = edge_key(first[half].edge.a, first[half].edge.b) < key;
        first += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return first;
}

const Crossing *edge_crossings(const Boolean *boolean, const Facet *facet, int edge, const Crossing **end) {
    uint64_t key = edge_key(facet->points[edge], facet->points[(edge + 1) % 3]);
    *end = facet->is_near ? first_crossing_from(boolean, key + 1) : NULL;
    return facet->is_near ? first_crossing_from(boolean, key) : NULL;
}

static void trace_edge(Boolean *boolean, uint32_t index, int edge) {
    const Facet *facet = &boolean->facets[index];
    uint32_t from = facet->points[edge], to = facet->points[(edge + 1) % 3], at = from < to ? from : to;
    int direction = from < to ? 1 : -1;
    int weight = operand_of(boolean, index)->outside_weight + boolean->inside_change * boolean->windings[at];
    const Crossing *end, *crossing = edge_crossings(boolean, facet, edge, &end);
    for (; crossing != end; at = crossing++->point) {
        add_piece(boolean, (Piece){at, crossing->point, index}, direction * weight);
        weight += boolean->inside_change * crossing->change;
    }
    add_piece(boolean, (Piece){at, from < to ? to : from, index}, direction * weight);
}

void trace_outlines(Boolean *boolean) {
    for (uint32_t facet = 0; facet < boolean->facet_count; facet++)
        for (int edge = 0; edge < 3; edge++)
            if (boolean->facets[facet].outline >> edge & 1) trace_edge(boolean, facet, edge);
}
