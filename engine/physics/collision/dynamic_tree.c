/// A leaf goes where it adds least surface area, and rotations on the way back up lower the area further, as in Erin
/// Catto's "Dynamic Bounding Volume Hierarchies". Both keep a subtree of n leaves to about 2 log2 n levels. A stricter
/// balance would push a large leaf, such as a floor, deep into the tree, and widen every node above it.
#include "physics/collision/dynamic_tree.h"

#include "base/context.h"

bool dynamic_tree_reserve(const LobContext *context, DynamicTree *tree, size_t leaf_count) {
    return memory_reserve(context, &tree->nodes, &tree->capacity, dynamic_tree_nodes_for(leaf_count), sizeof(TreeNode));
}

void dynamic_tree_free(const LobContext *context, DynamicTree *tree) {
    memory_free(context, tree->nodes, tree->capacity, sizeof(TreeNode));
}

// Nodes.

static uint32_t take_node(DynamicTree *tree) {
    uint32_t index = tree->first_free;
    if (index == NO_NODE) return ++tree->last_used;
    tree->first_free = tree->nodes[index].next;
    return index;
}

static void release_node(DynamicTree *tree, uint32_t index) {
    tree->nodes[index].next = tree->first_free;
    tree->first_free = index;
}

/// Where the node's parent, or the tree, refers to it.
static uint32_t *link_to(DynamicTree *tree, uint32_t index) {
    uint32_t parent = tree->nodes[index].parent;
    if (parent == NO_NODE) return &tree->root;
    uint32_t *children = tree->nodes[parent].children;
    return &children[children[1] == index];
}

static int height_over(int a, int b) {
    return 1 + (a > b ? a : b);
}

static void refit(TreeNode *nodes, TreeNode *node) {
    const TreeNode *a = &nodes[node->children[0]], *b = &nodes[node->children[1]];
    node->bounds = bounds_union(a->bounds, b->bounds);
    node->height = (uint32_t)height_over(a->height, b->height);
    node->leaf_count = (uint32_t)(a->leaf_count + b->leaf_count);
}

/// Makes a parent for two nodes. Its own parent is left for the caller to set.
static uint32_t join(DynamicTree *tree, uint32_t a, uint32_t b) {
    uint32_t index = take_node(tree);
    TreeNode *nodes = tree->nodes;
    nodes[index] = (TreeNode){.children = {a, b}};
    nodes[a].parent = nodes[b].parent = index;
    refit(nodes, &nodes[index]);
    return index;
}

static int bit_length(uint32_t count) {
    return 32 - __builtin_clz(count);
}

/// The levels by which a subtree is too tall for its leaves.
static int excess_height(int height, uint32_t leaf_count) {
    int excess = height - 2 * bit_length(leaf_count);
    return excess > 0 ? excess : 0;
}

// Rotations.

/// A swap of a node's child with a child of its other child, the `pivot`.
typedef struct Rotation {
    uint32_t *child, *grandchild, pivot;
    int excess_change;
    double area_change;
} Rotation;

static void consider_rotations(TreeNode *nodes, TreeNode *node, int side, Rotation *best) {
    TreeNode *child = &nodes[node->children[side]], *pivot = &nodes[node->children[!side]];
    if (pivot->height == 0) return;
    int excess = excess_height(node->height, node->leaf_count) + excess_height(pivot->height, pivot->leaf_count);
    double area = bounds_half_area(pivot->bounds);
    for (int i = 0; i < 2; i++) {
        const TreeNode *raised = &nodes[pivot->children[i]], *kept = &nodes[pivot->children[!i]];
        double area_change = bounds_half_area(bounds_union(child->bounds, kept->bounds)) - area;
        if (excess == 0 && area_change >= best->area_change) continue;
        int height = height_over(child->height, kept->height);
        int excess_change = excess_height(height_over(height, raised->height), node->leaf_count) +
                            excess_height(height, (uint32_t)(child->leaf_count + kept->leaf_count)) - excess;
        if (excess_change != best->excess_change ? excess_change < best->excess_change
                                                 : area_change < best->area_change)
            *best = (Rotation){&node->children[side], &pivot->children[i], node->children[!side], excess_change,
                               area_change};
    }
}

static void rotate(TreeNode *nodes, uint32_t index) {
    Rotation best = {0};
    for (int side = 0; side < 2; side++) consider_rotations(nodes, &nodes[index], side, &best);
    if (!best.child) return;
    uint32_t lowered = *best.child, raised = *best.grandchild;
    *best.child = raised, nodes[raised].parent = index;
    *best.grandchild = lowered, nodes[lowered].parent = best.pivot;
    refit(nodes, &nodes[best.pivot]);
    refit(nodes, &nodes[index]);
}

// Inserting and removing.

static double center_distance2(LobBounds a, LobBounds b) {
    return lob_vec3_length2(lob_vec3_sub(bounds_center(a), bounds_center(b)));
}

/// Of two children that would cost the same, whether the second is the better to go into.
static bool wins_tie(const TreeNode *first, const TreeNode *second, LobBounds bounds) {
    double lead = center_distance2(first->bounds, bounds) - center_distance2(second->bounds, bounds);
    return lead != 0 ? lead > 0 : second->leaf_count < first->leaf_count;
}

static bool may_grow(const TreeNode *node) {
    return excess_height(node->height + 1, (uint32_t)node->leaf_count + 1) == 0;
}

/// The cost of a sibling is the area of the new parent, and the growth of every node above. The search follows one
/// path, into the child with the lower bound on that. It keeps to the shorter child of a node that may not grow.
static uint32_t find_sibling(const DynamicTree *tree, LobBounds bounds) {
    const TreeNode *nodes = tree->nodes, *node = &nodes[tree->root];
    uint32_t best = tree->root;
    double own_area = bounds_half_area(bounds), cost = bounds_half_area(bounds_union(node->bounds, bounds));
    double best_cost = may_grow(node) ? cost : INFINITY, growth = cost - bounds_half_area(node->bounds);
    while (node->height > 0 && growth + own_area <= best_cost) {
        const TreeNode *children[] = {&nodes[node->children[0]], &nodes[node->children[1]]};
        double growths[] = {INFINITY, INFINITY};
        for (int i = 0; i < 2; i++) {
            if (!may_grow(node) && children[i]->height > children[!i]->height) continue;
            cost = growth + bounds_half_area(bounds_union(children[i]->bounds, bounds));
            if (cost <= best_cost && may_grow(children[i])) best_cost = cost, best = node->children[i];
            if (children[i]->height > 0) growths[i] = cost - bounds_half_area(children[i]->bounds);
        }
        int side = growths[0] != growths[1] ? growths[1] < growths[0] : wins_tie(children[0], children[1], bounds);
        growth = growths[side];
        node = children[side];
    }
    return best;
}

static void add_to_list(DynamicTree *tree, uint32_t leaf) {
    TreeNode *node = &tree->nodes[leaf];
    node->leaf_count = 0, node->parent = NO_NODE, node->next = tree->first_listed;
    if (node->next != NO_NODE) tree->nodes[node->next].parent = leaf;
    tree->first_listed = leaf;
}

static void remove_from_list(DynamicTree *tree, const TreeNode *leaf) {
    *(leaf->parent != NO_NODE ? &tree->nodes[leaf->parent].next : &tree->first_listed) = leaf->next;
    if (leaf->next != NO_NODE) tree->nodes[leaf->next].parent = leaf->parent;
}

static bool is_infinite(const TreeNode *leaf) {
    return isinf(leaf->bounds.max.x);
}

static void attach(DynamicTree *tree, uint32_t leaf) {
    TreeNode *nodes = tree->nodes;
    nodes[leaf].leaf_count = 1, nodes[leaf].parent = NO_NODE;
    if (tree->building || is_infinite(&nodes[leaf])) add_to_list(tree, leaf);
    else if (tree->root == NO_NODE) tree->root = leaf;
    else {
        uint32_t sibling = find_sibling(tree, nodes[leaf].bounds), above = nodes[sibling].parent;
        uint32_t *link = link_to(tree, sibling), parent = join(tree, sibling, leaf);
        *link = parent, nodes[parent].parent = above;
        for (uint32_t index = parent; index != NO_NODE; index = nodes[index].parent) {
            refit(nodes, &nodes[index]);
            rotate(nodes, index);
        }
    }
}

static void detach(DynamicTree *tree, uint32_t leaf) {
    TreeNode *nodes = tree->nodes;
    uint32_t parent = nodes[leaf].parent;
    if (nodes[leaf].leaf_count == 0) remove_from_list(tree, &nodes[leaf]);
    else if (parent == NO_NODE) tree->root = NO_NODE;
    else {
        uint32_t sibling = nodes[parent].children[nodes[parent].children[0] == leaf], above = nodes[parent].parent;
        *link_to(tree, parent) = sibling, nodes[sibling].parent = above;
        release_node(tree, parent);
        for (; above != NO_NODE; above = nodes[above].parent) refit(nodes, &nodes[above]);
    }
}

uint32_t dynamic_tree_insert(DynamicTree *tree, LobBounds bounds, uint32_t slot) {
    uint32_t leaf = take_node(tree);
    tree->nodes[leaf] = (TreeNode){bounds, .slot = slot};
    tree->count++;
    attach(tree, leaf);
    return leaf;
}

void dynamic_tree_remove(DynamicTree *tree, uint32_t leaf) {
    detach(tree, leaf);
    release_node(tree, leaf);
    tree->count--;
}

void dynamic_tree_move(DynamicTree *tree, uint32_t leaf, LobBounds bounds, LobBounds fat) {
    LobBounds *held = &tree->nodes[leaf].bounds;
    if (bounds_contain(*held, bounds) && bounds_half_area(*held) <= 2 * bounds_half_area(fat)) return;
    detach(tree, leaf);
    *held = fat;
    attach(tree, leaf);
}

// Building all at once.

/// Leaves that are linked by `next`.
typedef struct LeafList {
    uint32_t first, count;
    LobBounds centers;
} LeafList;

static void push_leaf(LeafList *list, TreeNode *nodes, uint32_t leaf, LobVec3 center) {
    nodes[leaf].next = list->first;
    *list = (LeafList){leaf, list->count + 1, bounds_with_point(list->centers, center)};
}

/// Cuts the centres' box in half across its longest side; or, if `by_count`, just deals the leaves out.
static void split(TreeNode *nodes, const LeafList *list, bool by_count, LeafList halves[2]) {
    LobVec3 spread = lob_vec3_sub(list->centers.max, list->centers.min);
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    double middle = lob_vec3_component(bounds_center(list->centers), axis);
    by_count |= !(middle < lob_vec3_component(list->centers.max, axis));
    halves[0] = halves[1] = (LeafList){.centers = bounds_empty()};
    for (uint32_t i = 0, leaf = list->first, next; i < list->count; i++, leaf = next) {
        LobVec3 center = bounds_center(nodes[leaf].bounds);
        next = nodes[leaf].next;
        push_leaf(&halves[by_count ? i % 2 : lob_vec3_component(center, axis) > middle], nodes, leaf, center);
    }
}

static uint32_t build_subtree(DynamicTree *tree, const LeafList *list, int max_height) {
    if (list->count == 1) return list->first;
    if (list->count == 2) return join(tree, list->first, tree->nodes[list->first].next);
    LeafList halves[2];
    split(tree->nodes, list, max_height <= bit_length(list->count), halves);
    uint32_t first = build_subtree(tree, &halves[0], max_height - 1);
    return join(tree, first, build_subtree(tree, &halves[1], max_height - 1));
}

void dynamic_tree_begin_build(DynamicTree *tree) {
    *tree = (DynamicTree){tree->nodes, tree->capacity, .building = true};
}

void dynamic_tree_end_build(DynamicTree *tree) {
    TreeNode *nodes = tree->nodes;
    LeafList finite = {.centers = bounds_empty()};
    for (uint32_t leaf = tree->first_listed, next; leaf != NO_NODE; leaf = next) {
        next = nodes[leaf].next;
        if (is_infinite(&nodes[leaf])) continue;
        remove_from_list(tree, &nodes[leaf]);
        nodes[leaf].leaf_count = 1, nodes[leaf].parent = NO_NODE;
        push_leaf(&finite, nodes, leaf, bounds_center(nodes[leaf].bounds));
    }
    if (finite.count > 0) tree->root = build_subtree(tree, &finite, BVH_MAX_DEPTH);
    tree->building = false;
}

// Queries.

typedef struct Traversal {
    const TreeNode *nodes;
    const BoxCast *cast;
    SlotCallback *callback;
    void *data;
} Traversal;

static void visit_in_box(const Traversal *traversal, const TreeNode *node, const LobBounds *box) {
    for (; bounds_overlap(node->bounds, *box); node = &traversal->nodes[node->children[1]]) {
        if (node->height == 0) {
            traversal->callback(traversal->data, node->slot);
            return;
        }
        visit_in_box(traversal, &traversal->nodes[node->children[0]], box);
        if (traversal->cast->limit < 0) return;
    }
}

/// The ray enters the node at `distance`.
static void visit_on_ray(const Traversal *traversal, const TreeNode *node, double distance, const BvhRay *ray) {
    while (distance <= traversal->cast->limit) {
        if (node->height == 0) {
            traversal->callback(traversal->data, node->slot);
            return;
        }
        const TreeNode *a = &traversal->nodes[node->children[0]], *b = &traversal->nodes[node->children[1]];
        double to_a = bvh_ray_entry(ray, &a->bounds), to_b = bvh_ray_entry(ray, &b->bounds);
        if (to_b < to_a) visit_on_ray(traversal, b, to_b, ray), node = a, distance = to_a;
        else if (isnan(to_b)) node = a, distance = to_a;
        else visit_on_ray(traversal, a, to_a, ray), node = b, distance = to_b;
    }
}

/// Whether a box round the whole cast is not much larger than it, and so does as well as slab tests.
static bool is_short(const BoxCast *cast) {
    return lob_vec3_length2(cast->travel) * cast->limit * cast->limit <= 16 * lob_vec3_length2(cast->half);
}

void dynamic_tree_query(const DynamicTree *tree, const BoxCast *cast, SlotCallback *callback, void *data) {
    for (uint32_t leaf = tree->first_listed; leaf != NO_NODE; leaf = tree->nodes[leaf].next)
        callback(data, tree->nodes[leaf].slot);
    if (tree->root == NO_NODE) return;
    Traversal traversal = {tree->nodes, cast, callback, data};
    const TreeNode *root = &tree->nodes[tree->root];
    if (is_short(cast)) {
        LobBounds box = box_cast_bounds(cast);
        visit_in_box(&traversal, root, &box);
    } else {
        BvhRay ray = bvh_ray(cast->origin, cast->travel, cast->half);
        visit_on_ray(&traversal, root, bvh_ray_entry(&ray, &root->bounds), &ray);
    }
}
