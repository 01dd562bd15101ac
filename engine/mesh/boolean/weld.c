/// Makes pieces that lie along each other share their ends, so that they can cancel.
#include "mesh/weld.h"
#include "base/sort.h"
#include "geometry/bvh.h"
#include "mesh/boolean/boolean.h"

#include <stdlib.h>

/// A point on a piece.
typedef struct Stop {
    double along;
    uint32_t point;
} Stop;

/// The points of near facets, and the new ones. No other can lie on a piece.
typedef struct Splitter {
    bool *is_near;
    LIST(uint32_t) points;
    Bvh bvh;
    LIST(Stop) stops;
} Splitter;

static int compare_stops(const void *first, const void *second) {
    const Stop *a = first, *b = second;
    return a->along != b->along ? (a->along < b->along ? -1 : 1) : (a->point < b->point ? -1 : 1);
}

static void find_stops(Boolean *boolean, Splitter *splitter, uint32_t low, uint32_t high) {
    LobVec3 start = boolean->points.items[low], along = lob_vec3_sub(boolean->points.items[high], start);
    double tolerance = boolean->tolerance;
    BvhRayQuery query;
    bvh_query_ray(&query, &splitter->bvh, start, along, lob_vec3(tolerance, tolerance, tolerance));
    for (uint32_t item; bvh_next_on_ray(&query, 1, &item);) {
        uint32_t point = splitter->points.items[item];
        LobVec3 offset = lob_vec3_sub(boolean->points.items[point], start);
        double fraction = lob_vec3_dot(offset, along) / lob_vec3_length2(along);
        if (point != low && point != high && fraction > 0 && fraction < 1 &&
            lob_vec3_length2(lob_vec3_add_scaled(offset, along, -fraction)) <= tolerance * tolerance)
            LIST_ADD(&boolean->arena, splitter->stops, (Stop){fraction, point});
    }
    stable_sort(splitter->stops.items, splitter->stops.count, sizeof(Stop), compare_stops);
}

/// The stops depend on the ends alone, so every piece between two points is split alike.
static void add_split_piece(Boolean *boolean, Splitter *splitter, Piece piece) {
    bool rises = piece.from < piece.to;
    uint32_t at = rises ? piece.from : piece.to, high = rises ? piece.to : piece.from;
    splitter->stops.count = 0;
    if (splitter->is_near[at] && splitter->is_near[high]) find_stops(boolean, splitter, at, high);
    for (size_t i = 0; i <= splitter->stops.count; i++) {
        uint32_t next = i < splitter->stops.count ? splitter->stops.items[i].point : high;
        add_piece(boolean, (Piece){at, next, piece.facet}, rises ? 1 : -1);
        at = next;
    }
}

static bool build_tree(Boolean *boolean, Splitter *splitter) {
    LIST(LobBounds) boxes = {0};
    for (uint32_t i = 0; i < boolean->points.count; i++) {
        if (!splitter->is_near[i]) continue;
        LIST_ADD(&boolean->arena, splitter->points, i);
        LIST_ADD(&boolean->arena, boxes, (LobBounds){boolean->points.items[i], boolean->points.items[i]});
    }
    return !boolean->arena.failed && bvh_build(&boolean->arena.scratch, &splitter->bvh, boxes.items, boxes.count);
}

void weld_pieces(Boolean *boolean) {
    Arena *arena = &boolean->arena;
    size_t count = boolean->points.count, piece_count = boolean->pieces.count;
    uint32_t *numbers = arena_array(arena, count, sizeof *numbers);
    Splitter splitter = {arena_array(arena, count, sizeof(bool))};
    if (arena->failed || piece_count == 0) return;
    boolean->points.count = weld_points(&arena->scratch, boolean->points.items, count, boolean->tolerance, numbers);
    for (size_t i = boolean->vertex_count; i < count; i++) splitter.is_near[numbers[i]] = true;
    for (Facet *facet = boolean->facets; facet < boolean->facets + boolean->facet_count; facet++) {
        for (int i = 0; i < 3; i++) {
            facet->points[i] = numbers[facet->points[i]];
            splitter.is_near[facet->points[i]] |= facet->is_near;
        }
    }
    arena->failed = boolean->points.count == 0 || !build_tree(boolean, &splitter);
    const Piece *pieces = boolean->pieces.items;
    boolean->pieces.items = arena_array(arena, boolean->pieces.capacity, sizeof *pieces);
    boolean->pieces.count = 0;
    for (size_t i = 0; i < piece_count && !arena->failed; i++) {
        Piece piece = {numbers[pieces[i].from], numbers[pieces[i].to], pieces[i].facet};
        if (piece.from != piece.to) add_split_piece(boolean, &splitter, piece);
    }
    bvh_free(&arena->scratch, &splitter.bvh);
}
