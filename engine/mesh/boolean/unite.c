#include "mesh/boolean/unite.h"

#include "base/union_find.h"
#include "geometry/bvh.h"
#include "mesh/boolean/boolean.h"

#include <lob/modelling.h>

uint32_t *number_clusters(Arena *arena, const LobBounds *boxes, uint32_t count, uint32_t *cluster_count) {
    uint32_t *clusters = arena_indices(arena, count);
    Bvh tree;
    arena->failed = arena->failed || !bvh_build(&arena->scratch, &tree, boxes, count);
    if (arena->failed) return NULL;
    for (uint32_t i = 0; i < count; i++) {
        BvhBoxQuery query;
        bvh_query_box(&query, &tree, boxes[i]);
        for (uint32_t other; bvh_next_in_box(&query, &other);)
            if (bounds_overlap(boxes[i], boxes[other])) join_sets(clusters, i, other);
    }
    bvh_free(&arena->scratch, &tree);
    *cluster_count = number_sets(clusters, count);
    return clusters;
}

static LobMesh *unite_halves(const LobContext *context, LobMesh *const *solids, const uint32_t *order, size_t count,
                             LobError *error) {
    if (count == 1) return lob_mesh_retain(solids[*order]);
    LobMesh *first = unite_halves(context, solids, order, count / 2, error);
    LobMesh *second = first ? unite_halves(context, solids, order + count / 2, count - count / 2, error) : NULL;
    LobMesh *both = second ? lob_mesh_union(context, first, second, error) : NULL;
    lob_mesh_release(first);
    lob_mesh_release(second);
    return both;
}

/// Only the solids of one cluster need a boolean.
LobMesh *unite_solids(const LobContext *context, LobMesh *const *solids, size_t count, LobError *error) {
    Arena arena = arena_start(context);
    LobBounds *boxes = arena_array(&arena, count, sizeof *boxes);
    LobMesh **parts = arena_array(&arena, count, sizeof(LobMesh *));
    for (size_t i = 0; boxes && i < count; i++) boxes[i] = solids[i]->data.bounds;
    uint32_t cluster_count = 0, made = 0, *order = arena_indices(&arena, count);
    const uint32_t *clusters = boxes ? number_clusters(&arena, boxes, (uint32_t)count, &cluster_count) : NULL;
    sort_by_key(&arena, order, count, clusters, cluster_count);
    bool ok = clusters && !arena.failed;
    if (!ok) error_no_memory(error);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && clusters[order[end]] == made) end++;
        ok = (parts[made++] = unite_halves(context, solids, order + first, end - first, error));
    }
    LobMesh *united = ok ? lob_mesh_merge(context, (const LobMesh **)parts, made, error) : NULL;
    if (united) united->is_one_surface = true;
    for (uint32_t i = 0; i < made; i++) lob_mesh_release(parts[i]);
    arena_free(&arena);
    return united;
}
