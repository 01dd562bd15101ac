#include "physics/collision/lazy_tree.h"

#include "base/context.h"

enum { FEWEST_IN_TREE = 12, SEARCHES_PER_TREE = 16 };

void catalog_free(const LobContext *context, Catalog *catalog) {
    bvh_free(context, &catalog->tree);
    memory_give(context, catalog->slots, catalog->capacity, sizeof *catalog->slots);
}

void catalog_drop_tree(const LobContext *context, Catalog *catalog) {
    if (catalog->tree.item_count > 0) bvh_free(context, &catalog->tree);
    catalog->full_searches = 0;
}

void catalog_build_tree(const LobContext *context, Catalog *catalog, BoundsOfSlot *bounds, const void *data) {
    if (catalog->count < FEWEST_IN_TREE || catalog->tree.item_count > 0) return;
    LobContext scratch = scratch_of(context);
    LobBounds *boxes = memory_take(&scratch, catalog->count, sizeof *boxes);
    if (!boxes) return;
    size_t finite = 0;
    for (size_t i = 0; i < catalog->count; i++) {
        uint32_t slot = catalog->slots[i];
        boxes[finite] = bounds(data, slot);
        if (isinf(boxes[finite].max.x)) continue;
        catalog->slots[i] = catalog->slots[finite];
        catalog->slots[finite++] = slot;
    }
    if (finite > 0) bvh_build(context, &catalog->tree, boxes, finite);
    memory_give(&scratch, boxes, catalog->count, sizeof *boxes);
}

bool catalog_wants_tree(Catalog *catalog) {
    return catalog->full_searches < SEARCHES_PER_TREE && ++catalog->full_searches == SEARCHES_PER_TREE;
}

void catalog_search(const Catalog *catalog, const Probe *probe, SlotFound *found, void *data) {
    for (size_t i = catalog->tree.item_count; i < catalog->count; i++) found(data, catalog->slots[i]);
    if (catalog->tree.item_count == 0) return;
    BvhRayQuery query;
    bvh_along(&query, &catalog->tree, probe->origin, probe->travel, probe->half);
    for (uint32_t item; bvh_next_along(&query, probe->limit, &item);) found(data, catalog->slots[item]);
}
