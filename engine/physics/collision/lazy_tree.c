#include "physics/collision/lazy_tree.h"

#include "base/context.h"

enum { MIN_BVH_SLOTS = 12, QUERIES_BEFORE_BVH = 16 };

void lazy_tree_free(const LobContext *context, LazyTree *tree) {
    bvh_free(context, &tree->bvh);
    memory_free(context, tree->slots, tree->capacity, sizeof *tree->slots);
}

void lazy_tree_drop_bvh(const LobContext *context, LazyTree *tree) {
    if (tree->bvh.item_count > 0) bvh_free(context, &tree->bvh);
    tree->linear_queries = 0;
}

void lazy_tree_build_bvh(const LobContext *context, LazyTree *tree, SlotBoundsCallback *bounds, const void *data) {
    if (tree->count < MIN_BVH_SLOTS || tree->bvh.item_count > 0) return;
    LobContext scratch = scratch_of(context);
    LobBounds *boxes = memory_allocate(&scratch, tree->count, sizeof *boxes);
    if (!boxes) return;
    size_t finite = 0;
    for (size_t i = 0; i < tree->count; i++) {
        uint32_t slot = tree->slots[i];
        boxes[finite] = bounds(data, slot);
        if (isinf(boxes[finite].max.x)) continue;
        tree->slots[i] = tree->slots[finite];
        tree->slots[finite++] = slot;
    }
    if (finite > 0) bvh_build(context, &tree->bvh, boxes, finite);
    memory_free(&scratch, boxes, tree->count, sizeof *boxes);
}

bool lazy_tree_count_query(LazyTree *tree) {
    return tree->linear_queries < QUERIES_BEFORE_BVH && ++tree->linear_queries == QUERIES_BEFORE_BVH;
}

void lazy_tree_query(const LazyTree *tree, const BoxCast *cast, SlotCallback *callback, void *data) {
    for (size_t i = tree->bvh.item_count; i < tree->count; i++) callback(data, tree->slots[i]);
    if (tree->bvh.item_count == 0) return;
    BvhRayQuery query;
    bvh_query_ray(&query, &tree->bvh, cast->origin, cast->travel, cast->half);
    for (uint32_t item; bvh_next_on_ray(&query, cast->limit, &item);) callback(data, tree->slots[item]);
}
