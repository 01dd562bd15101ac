/// Merges the patches that meet in one plane. Where two of them share an edge, or lie back to back, their pieces
/// cancel.
#include "base/elementary/real.h"
#include "base/union_find.h"
#include "mesh/boolean/boolean.h"

#include <string.h>

/// The plane of a set of patches: through the largest, with the sum of their normals, which is the more accurate.
typedef struct Plane {
    LobVec3 normal;
    const Facet *largest;
} Plane;

/// The first two points that a point has edges to, and the number of all.
typedef struct Neighbours {
    uint32_t points[2], count;
} Neighbours;

void sort_by_key(Arena *arena, uint32_t *order, size_t count, const uint32_t *keys, size_t key_limit) {
    uint32_t *starts = arena_array(arena, key_limit + 1, sizeof *starts), *old = arena_array(arena, count, sizeof *old);
    if (arena->failed) return;
    memcpy(old, order, count * sizeof *order);
    for (size_t i = 0; i < count; i++) starts[keys[i] + 1]++;
    for (size_t i = 0; i < key_limit; i++) starts[i + 1] += starts[i];
    for (size_t i = 0; i < count; i++) order[starts[keys[old[i]]]++] = old[i];
}

/// The pieces' indices, with those between the same two points together.
static uint32_t *order_by_edge(Boolean *boolean) {
    size_t count = boolean->pieces.count;
    uint32_t *order = arena_indices(&boolean->arena, count), *keys = arena_array(&boolean->arena, count, sizeof *keys);
    for (int pass = 0; pass < 2 && !boolean->arena.failed; pass++) {
        for (size_t i = 0; i < count; i++) {
            Piece piece = boolean->pieces.items[i];
            keys[i] = (piece.from < piece.to) == pass ? piece.from : piece.to;
        }
        sort_by_key(&boolean->arena, order, count, keys, boolean->points.count);
    }
    return order;
}

static size_t end_of_edge(const Boolean *boolean, const uint32_t *order, size_t first) {
    Piece edge = boolean->pieces.items[order[first]];
    size_t end = first + 1;
    for (; end < boolean->pieces.count; end++) {
        Piece piece = boolean->pieces.items[order[end]];
        if ((piece.from != edge.from || piece.to != edge.to) && (piece.from != edge.to || piece.to != edge.from)) break;
    }
    return end;
}

static const Facet *facet_of(const Boolean *boolean, uint32_t piece) {
    return &boolean->facets[boolean->pieces.items[piece].facet];
}

static void join_coplanar(Boolean *boolean, const uint32_t *pieces, size_t count) {
    for (size_t i = 1; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            const Facet *a = facet_of(boolean, pieces[i]), *b = facet_of(boolean, pieces[j]);
            if (facets_are_coplanar(boolean, a, b)) join_sets(boolean->planes, a->patch, b->patch);
        }
    }
}

/// A patch that strays from the plane of its set, as on a very gentle curve, is a region by itself.
static void number_regions(Boolean *boolean) {
    uint32_t count = (uint32_t)boolean->facet_count, *regions = boolean->regions = boolean->planes;
    uint32_t plane_count = number_sets(regions, count);
    Plane *planes = arena_array(&boolean->arena, plane_count, sizeof *planes);
    for (uint32_t i = 0; planes && i < count; i++) {
        const Facet *facet = &boolean->facets[i];
        Plane *plane = &planes[regions[i]];
        if (facet->patch != i) continue;
        double weight = copysign(facet->area, lob_vec3_dot(plane->normal, facet->normal));
        plane->normal = lob_vec3_add_scaled(plane->normal, facet->normal, weight);
        if (!plane->largest || facet->area > plane->largest->area) plane->largest = facet;
    }
    for (uint32_t i = 0; planes && i < count; i++) {
        const Facet *facet = &boolean->facets[i];
        if (regions[facet->patch] >= count) continue;
        const Plane *plane = &planes[regions[facet->patch]];
        LobVec2 heights =
            facet_heights(boolean, facet, &(Facet){.patch = plane->largest->patch, .normal = plane->normal});
        if (real_max(-heights.x, heights.y) > 4 * boolean->tolerance * lob_vec3_length(plane->normal))
            regions[facet->patch] = count + facet->patch;
    }
}

/// A cancelled piece gets one point for both ends. Returns whether any piece is left.
static bool cancel_opposites(Boolean *boolean, const uint32_t *pieces, size_t count) {
    size_t left = count;
    for (size_t i = 1; i < count; i++) {
        Piece *a = &boolean->pieces.items[pieces[i]];
        for (size_t j = 0; j < i && a->from != a->to; j++) {
            Piece *b = &boolean->pieces.items[pieces[j]];
            if (a->from != b->to || a->to != b->from) continue;
            if (boolean->regions[facet_of(boolean, pieces[i])->patch] !=
                boolean->regions[facet_of(boolean, pieces[j])->patch])
                continue;
            a->to = a->from;
            b->to = b->from;
            left -= 2;
        }
    }
    return left > 0;
}

static void add_neighbour(Neighbours *neighbours, uint32_t point) {
    if (neighbours->count < 2) neighbours->points[neighbours->count] = point;
    neighbours->count++;
}

static bool divides_straight_edge(const Boolean *boolean, LobVec3 point, Neighbours neighbours) {
    if (neighbours.count != 2) return false;
    Segment edge = {boolean->points.items[neighbours.points[0]], boolean->points.items[neighbours.points[1]]};
    return lob_vec3_distance(point, closest_on_segment(edge, point)) <= boolean->tolerance;
}

void merge_regions(Boolean *boolean) {
    size_t count = boolean->pieces.count, point_count = boolean->points.count;
    const uint32_t *order = order_by_edge(boolean);
    Neighbours *neighbours = arena_array(&boolean->arena, point_count, sizeof *neighbours);
    boolean->is_needless = arena_array(&boolean->arena, point_count, sizeof(bool));
    if (boolean->arena.failed) return;
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_edge(boolean, order, first);
        join_coplanar(boolean, order + first, end - first);
    }
    number_regions(boolean);
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_edge(boolean, order, first);
        Piece edge = boolean->pieces.items[order[first]];
        if (!cancel_opposites(boolean, order + first, end - first)) continue;
        add_neighbour(&neighbours[edge.from], edge.to);
        add_neighbour(&neighbours[edge.to], edge.from);
    }
    for (size_t i = 0; i < point_count; i++)
        boolean->is_needless[i] = divides_straight_edge(boolean, boolean->points.items[i], neighbours[i]);
    boolean->pieces.count = 0;
    for (size_t i = 0; i < count; i++)
        if (boolean->pieces.items[i].from != boolean->pieces.items[i].to)
            boolean->pieces.items[boolean->pieces.count++] = boolean->pieces.items[i];
}
