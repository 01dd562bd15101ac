#include "export/plotter/point_set.h"

static LobVec3 point_at(const PointSet *set, size_t index) {
    return lob_vec3(set->points[index].x, set->points[index].y, 0);
}

bool point_set_build(Arena *arena, PointSet *set, const LobVec2 *points, size_t count) {
    *set = (PointSet){points};
    set->parents = arena_array(arena, 2 * count, sizeof *set->parents);
    set->leaves = arena_array(arena, count, sizeof *set->leaves);
    set->is_taken = arena_array(arena, count, sizeof *set->is_taken);
    Arena scratch = arena_start(NULL);
    LobBounds *boxes = arena_array(&scratch, count, sizeof *boxes);
    for (size_t i = 0; boxes && i < count; i++) boxes[i] = (LobBounds){point_at(set, i), point_at(set, i)};
    arena->failed = arena->failed || !boxes || !bvh_build(NULL, &set->bvh, boxes, count);
    arena_free(&scratch);
    if (arena->failed) return false;
    for (uint32_t i = 0; i < set->bvh.node_count; i++) {
        const BvhNode *node = &set->bvh.nodes[i];
        if (node->count == 0) set->parents[node->first] = set->parents[node->first + 1] = i;
        for (uint32_t j = 0; j < node->count; j++) set->leaves[set->bvh.items[node->first + j]] = i;
    }
    return true;
}

void point_set_free(PointSet *set) {
    bvh_free(NULL, &set->bvh);
}

void point_set_take(PointSet *set, uint32_t index) {
    if (set->is_taken[index]) return;
    set->is_taken[index] = true;
    BvhNode *nodes = set->bvh.nodes, *node = &nodes[set->leaves[index]];
    node->bounds = bounds_empty();
    for (const uint32_t *item = set->bvh.items + node->first; item < set->bvh.items + node->first + node->count; item++)
        if (!set->is_taken[*item]) node->bounds = bounds_with_point(node->bounds, point_at(set, *item));
    while (node != nodes) {
        node = &nodes[set->parents[node - nodes]];
        node->bounds = bounds_union(nodes[node->first].bounds, nodes[node->first + 1].bounds);
    }
}

bool point_set_take_nearest(PointSet *set, LobVec2 point, double reach, uint32_t *index) {
    BvhPointQuery query;
    bvh_query_point(&query, &set->bvh, lob_vec3(point.x, point.y, 0));
    bool is_found = false;
    for (uint32_t item; reach > 0 && bvh_next_near_point(&query, reach, &item);) {
        double distance = lob_vec3_length(lob_vec3_sub(point_at(set, item), query.point));
        if (set->is_taken[item] || distance > reach) continue;
        // A little less, so that the search does not visit every point that ties with this one.
        reach = distance * (1 - 1e-9);
        *index = item;
        is_found = true;
    }
    if (is_found) point_set_take(set, *index);
    return is_found;
}
