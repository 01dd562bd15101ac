/// Builds the tree from the top, splitting where the children's areas, weighted by their items, are least.
#include "geometry/bvh.h"

#include "base/context.h"

#include <string.h>

/// From HALVING_DEPTH on, runs are cut in half, which brings any count to a leaf within BVH_MAX_DEPTH.
enum { LEAF_ITEMS = 4, BINS = 12, HALVING_DEPTH = BVH_MAX_DEPTH - 32 };

typedef struct Item {
    LobBounds bounds;
    uint32_t index;
} Item;

typedef struct Bin {
    LobBounds bounds;
    size_t count;
} Bin;

/// Equal steps along one axis.
typedef struct Ruler {
    int axis;
    double start, bins_per_metre;
} Ruler;

typedef struct Build {
    Item *items;
    BvhNode *nodes;
    size_t node_count;
} Build;

static Bin bin_join(Bin a, Bin b) {
    return (Bin){bounds_join(a.bounds, b.bounds), a.count + b.count};
}

static double bin_cost(Bin bin) {
    LobVec3 size = lob_vec3_sub(bin.bounds.max, bin.bounds.min);
    return (size.x * size.y + size.y * size.z + size.z * size.x) * (double)bin.count;
}

static int bin_of(Ruler ruler, const Item *item) {
    double place = (lob_vec3_component(bounds_center(item->bounds), ruler.axis) - ruler.start) * ruler.bins_per_metre;
    return place < BINS ? (int)place : BINS - 1;
}

/// Along the axis on which the items' centres spread most.
static Ruler ruler_for(const Item *items, size_t count) {
    LobBounds centers = bounds_empty();
    for (size_t i = 0; i < count; i++) centers = bounds_with(centers, bounds_center(items[i].bounds));
    LobVec3 spread = lob_vec3_sub(centers.max, centers.min);
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    return (Ruler){axis, lob_vec3_component(centers.min, axis), BINS / lob_vec3_component(spread, axis)};
}

/// The first bin of the second child; 0 if no cut leaves items on both sides.
static int cheapest_cut(const Bin bins[BINS]) {
    Bin from[BINS], before = bins[0];
    from[BINS - 1] = bins[BINS - 1];
    for (int i = BINS - 2; i > 0; i--) from[i] = bin_join(bins[i], from[i + 1]);
    int best = 0;
    double least = INFINITY;
    for (int cut = 1; cut < BINS; before = bin_join(before, bins[cut++])) {
        double cost = before.count > 0 && from[cut].count > 0 ? bin_cost(before) + bin_cost(from[cut]) : INFINITY;
        if (cost < least) least = cost, best = cut;
    }
    return best;
}

/// Moves the first child's items to the front, and counts them.
static size_t split(Item *items, size_t count) {
    Ruler ruler = ruler_for(items, count);
    Bin bins[BINS];
    for (int i = 0; i < BINS; i++) bins[i] = (Bin){bounds_empty(), 0};
    for (size_t i = 0; i < count; i++) {
        Bin *bin = &bins[bin_of(ruler, &items[i])];
        *bin = bin_join(*bin, (Bin){items[i].bounds, 1});
    }
    int cut = cheapest_cut(bins);
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        if (bin_of(ruler, &items[i]) >= cut) continue;
        Item item = items[i];
        items[i] = items[front];
        items[front++] = item;
    }
    return front > 0 ? front : count / 2;
}

static void build_node(Build *build, BvhNode *node, size_t first, size_t count, int depth) {
    Item *items = build->items + first;
    if (count <= LEAF_ITEMS) {
        *node = (BvhNode){bounds_empty(), (uint32_t)first, (uint32_t)count};
        for (size_t i = 0; i < count; i++) node->bounds = bounds_join(node->bounds, items[i].bounds);
        return;
    }
    size_t front = depth < HALVING_DEPTH ? split(items, count) : count / 2;
    BvhNode *children = build->nodes + build->node_count;
    build->node_count += 2;
    build_node(build, &children[0], first, front, depth + 1);
    build_node(build, &children[1], first + front, count - front, depth + 1);
    *node = (BvhNode){bounds_join(children[0].bounds, children[1].bounds), (uint32_t)(children - build->nodes), 0};
}

static bool build_tree(const LobContext *context, Build *build, Bvh *bvh, const LobBounds *boxes, size_t count) {
    for (size_t i = 0; i < count; i++) build->items[i] = (Item){boxes[i], (uint32_t)i};
    build_node(build, build->nodes, 0, count, 0);
    *bvh = (Bvh){memory_take(context, build->node_count, sizeof(BvhNode)), NULL, build->node_count, count};
    bvh->items = memory_take(context, count, sizeof(uint32_t));
    if (!bvh->nodes || !bvh->items) return false;
    memcpy(bvh->nodes, build->nodes, build->node_count * sizeof(BvhNode));
    for (size_t i = 0; i < count; i++) bvh->items[i] = build->items[i].index;
    return true;
}

bool bvh_build(const LobContext *context, Bvh *bvh, const LobBounds *boxes, size_t count) {
    *bvh = (Bvh){0};
    if (count == 0) return true;
    LobContext scratch = scratch_of(context);
    Build build = {memory_take(&scratch, count, sizeof(Item)), NULL, 1};
    build.nodes = memory_take(&scratch, 2 * count, sizeof(BvhNode));
    bool built = build.items && build.nodes && build_tree(context, &build, bvh, boxes, count);
    memory_give(&scratch, build.nodes, 2 * count, sizeof(BvhNode));
    memory_give(&scratch, build.items, count, sizeof(Item));
    if (!built) bvh_free(context, bvh);
    return built;
}

void bvh_free(const LobContext *context, Bvh *bvh) {
    memory_give(context, bvh->nodes, bvh->node_count, sizeof(BvhNode));
    memory_give(context, bvh->items, bvh->item_count, sizeof(uint32_t));
    *bvh = (Bvh){0};
}
