/// Builds the tree top-down, with the binned surface area heuristic (SAH).
#include "geometry/bvh.h"

#include "base/context.h"

#include <string.h>

/// From HALVING_DEPTH on, a node splits its items in half, so any count reaches leaves within BVH_MAX_DEPTH.
enum { MAX_LEAF_ITEMS = 4, BIN_COUNT = 12, HALVING_DEPTH = BVH_MAX_DEPTH - 32 };

typedef struct Item {
    LobBounds bounds;
    uint32_t index;
} Item;

typedef struct Bin {
    LobBounds bounds;
    size_t count;
} Bin;

/// BIN_COUNT bins of equal width along one axis.
typedef struct BinLayout {
    int axis;
    double start, bins_per_metre;
} BinLayout;

typedef struct Builder {
    Item *items;
    BvhNode *nodes;
    size_t node_count;
} Builder;

static Bin bin_join(Bin a, Bin b) {
    return (Bin){bounds_union(a.bounds, b.bounds), a.count + b.count};
}

/// The SAH cost: half the surface area, times the number of items.
static double bin_cost(Bin bin) {
    return bounds_half_area(bin.bounds) * (double)bin.count;
}

static int bin_of(BinLayout layout, const Item *item) {
    double position =
        (lob_vec3_component(bounds_center(item->bounds), layout.axis) - layout.start) * layout.bins_per_metre;
    return position < BIN_COUNT ? (int)position : BIN_COUNT - 1;
}

/// Picks the axis along which the items' centres spread most.
static BinLayout choose_bin_layout(const Item *items, size_t count) {
    LobBounds centers = bounds_empty();
    for (size_t i = 0; i < count; i++) centers = bounds_with_point(centers, bounds_center(items[i].bounds));
    LobVec3 spread = lob_vec3_sub(centers.max, centers.min);
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    return (BinLayout){axis, lob_vec3_component(centers.min, axis), BIN_COUNT / lob_vec3_component(spread, axis)};
}

/// The first bin of the right child; 0 if no split leaves items on both sides.
static int cheapest_split(const Bin bins[BIN_COUNT]) {
    Bin suffix[BIN_COUNT], prefix = bins[0];
    suffix[BIN_COUNT - 1] = bins[BIN_COUNT - 1];
    for (int i = BIN_COUNT - 2; i > 0; i--) suffix[i] = bin_join(bins[i], suffix[i + 1]);
    int best = 0;
    double best_cost = INFINITY;
    for (int split = 1; split < BIN_COUNT; prefix = bin_join(prefix, bins[split++])) {
        double cost =
            prefix.count > 0 && suffix[split].count > 0 ? bin_cost(prefix) + bin_cost(suffix[split]) : INFINITY;
        if (cost < best_cost) best_cost = cost, best = split;
    }
    return best;
}

/// Moves the left child's items to the front, and returns their number. Takes half if the SAH finds no split.
static size_t partition(Item *items, size_t count) {
    BinLayout layout = choose_bin_layout(items, count);
    Bin bins[BIN_COUNT];
    for (int i = 0; i < BIN_COUNT; i++) bins[i] = (Bin){bounds_empty(), 0};
    for (size_t i = 0; i < count; i++) {
        Bin *bin = &bins[bin_of(layout, &items[i])];
        *bin = bin_join(*bin, (Bin){items[i].bounds, 1});
    }
    int split = cheapest_split(bins);
    size_t left_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (bin_of(layout, &items[i]) >= split) continue;
        Item item = items[i];
        items[i] = items[left_count];
        items[left_count++] = item;
    }
    return left_count > 0 ? left_count : count / 2;
}

static void build_node(Builder *builder, BvhNode *node, size_t first, size_t count, int depth) {
    Item *items = builder->items + first;
    if (count <= MAX_LEAF_ITEMS) {
        *node = (BvhNode){bounds_empty(), (uint32_t)first, (uint32_t)count};
        for (size_t i = 0; i < count; i++) node->bounds = bounds_union(node->bounds, items[i].bounds);
        return;
    }
    size_t left_count = depth < HALVING_DEPTH ? partition(items, count) : count / 2;
    BvhNode *children = builder->nodes + builder->node_count;
    builder->node_count += 2;
    build_node(builder, &children[0], first, left_count, depth + 1);
    build_node(builder, &children[1], first + left_count, count - left_count, depth + 1);
    *node = (BvhNode){bounds_union(children[0].bounds, children[1].bounds), (uint32_t)(children - builder->nodes), 0};
}

static bool build_tree(const LobContext *context, Builder *builder, Bvh *bvh, const LobBounds *boxes, size_t count) {
    for (size_t i = 0; i < count; i++) builder->items[i] = (Item){boxes[i], (uint32_t)i};
    build_node(builder, builder->nodes, 0, count, 0);
    *bvh = (Bvh){memory_allocate(context, builder->node_count, sizeof(BvhNode)), NULL, builder->node_count, count};
    bvh->items = memory_allocate(context, count, sizeof(uint32_t));
    if (!bvh->nodes || !bvh->items) return false;
    memcpy(bvh->nodes, builder->nodes, builder->node_count * sizeof(BvhNode));
    for (size_t i = 0; i < count; i++) bvh->items[i] = builder->items[i].index;
    return true;
}

bool bvh_build(const LobContext *context, Bvh *bvh, const LobBounds *boxes, size_t count) {
    *bvh = (Bvh){0};
    if (count == 0) return true;
    LobContext scratch = scratch_of(context);
    Builder builder = {memory_allocate(&scratch, count, sizeof(Item)), NULL, 1};
    builder.nodes = memory_allocate(&scratch, 2 * count, sizeof(BvhNode));
    bool built = builder.items && builder.nodes && build_tree(context, &builder, bvh, boxes, count);
    memory_free(&scratch, builder.nodes, 2 * count, sizeof(BvhNode));
    memory_free(&scratch, builder.items, count, sizeof(Item));
    if (!built) bvh_free(context, bvh);
    return built;
}

void bvh_free(const LobContext *context, Bvh *bvh) {
    memory_free(context, bvh->nodes, bvh->node_count, sizeof(BvhNode));
    memory_free(context, bvh->items, bvh->item_count, sizeof(uint32_t));
    *bvh = (Bvh){0};
}
