/// A dynamic bounding volume tree. Inserting, moving or removing a leaf takes logarithmic time. Each leaf holds a
/// *slot*, the owner's index of the thing that it bounds. Queries change nothing, so threads may share a tree.
#ifndef PHYSICS_COLLISION_DYNAMIC_TREE_H
#define PHYSICS_COLLISION_DYNAMIC_TREE_H

#include "geometry/bvh.h"

/// A swept box of half extents `half`, centred at origin + t * travel for t from 0 to `limit`. A query's callback may
/// lower `limit` to prune the rest of the query.
typedef struct BoxCast {
    LobVec3 origin, travel, half;
    double limit;
} BoxCast;

/// Holds the whole cast, whose limit must be finite.
static inline LobBounds box_cast_bounds(const BoxCast *cast) {
    LobVec3 end = lob_vec3_add_scaled(cast->origin, cast->travel, cast->limit);
    return bounds_union(bounds_around(cast->origin, cast->half), bounds_around(end, cast->half));
}

enum { NO_NODE = 0 };

typedef struct TreeNode {
    LobBounds bounds;
    uint32_t parent; ///< In the list beside the tree, the leaf before.
    union {
        uint32_t children[2];
        struct {
            uint32_t slot, next; ///< `next` links a list of leaves, or of free nodes.
        };
    };
    uint32_t height : 8;      ///< 0 for a leaf.
    uint32_t leaf_count : 24; ///< 0 for a leaf in the list beside the tree.
} TreeNode;

/// All zeros is an empty tree.
typedef struct DynamicTree {
    TreeNode *nodes;
    size_t capacity;
    uint32_t count; ///< Of leaves.
    uint32_t root, last_used, first_free;
    uint32_t first_listed; ///< Leaves with infinite bounds stay in a list beside the tree.
    bool building;         ///< So do all the others, for now.
} DynamicTree;

static inline size_t dynamic_tree_nodes_for(size_t leaf_count) {
    return 2 * leaf_count;
}

/// Makes room for this many leaves in all. False when out of memory. Nothing else allocates.
bool dynamic_tree_reserve(const LobContext *context, DynamicTree *tree, size_t leaf_count);
void dynamic_tree_free(const LobContext *context, DynamicTree *tree);

/// Returns the new leaf, which keeps its number until it is removed.
uint32_t dynamic_tree_insert(DynamicTree *tree, LobBounds bounds, uint32_t slot);
void dynamic_tree_remove(DynamicTree *tree, uint32_t leaf);
/// Makes the leaf cover `bounds`. If it has to change, it takes `fat`, which leaves room for the next few moves.
void dynamic_tree_move(DynamicTree *tree, uint32_t leaf, LobBounds bounds, LobBounds fat);

/// Empties the tree. The leaves that are inserted from now until `dynamic_tree_end_build` are arranged all at once,
/// which is several times quicker.
void dynamic_tree_begin_build(DynamicTree *tree);
void dynamic_tree_end_build(DynamicTree *tree);

/// For a tree with one leaf.
static inline uint32_t dynamic_tree_only_slot(const DynamicTree *tree) {
    return tree->nodes[tree->root != NO_NODE ? tree->root : tree->first_listed].slot;
}

typedef void SlotCallback(void *data, uint32_t slot);

/// Reports every slot that the cast may hit, with some false positives. A long cast reports the nearest first, roughly.
/// A callback may end the query by setting the cast's limit below 0.
void dynamic_tree_query(const DynamicTree *tree, const BoxCast *cast, SlotCallback *callback, void *data);

#endif
