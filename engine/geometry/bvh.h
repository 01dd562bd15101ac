/// A static bounding volume hierarchy (BVH) of axis-aligned boxes. A query returns *candidates*: each item whose box
/// passes the test, once, along with the other items of the same leaf. Queries allocate nothing, so any number of
/// threads may run them.
///
///     BvhRayQuery query;
///     bvh_query_ray(&query, &bvh, origin, direction, lob_vec3(0, 0, 0));
///     for (uint32_t item; bvh_next_on_ray(&query, best, &item);) best = fmin(best, distance_to(item));
#ifndef GEOMETRY_BVH_H
#define GEOMETRY_BVH_H

#include "geometry/bounds.h"

#include <float.h>

enum { BVH_MAX_DEPTH = 80 };

/// A leaf has `count` items from `first`. An internal node has a count of 0, and children at `first` and `first + 1`.
typedef struct BvhNode {
    LobBounds bounds;
    uint32_t first, count;
} BvhNode;

/// All zeros is an empty tree. Node 0 is the root.
typedef struct Bvh {
    BvhNode *nodes;
    uint32_t *items;
    size_t node_count, item_count;
} Bvh;

/// Item i has the box `boxes[i]`, which must be finite. False, with an empty tree, when out of memory.
bool bvh_build(const LobContext *context, Bvh *bvh, const LobBounds *boxes, size_t count);
/// Leaves an empty tree.
void bvh_free(const LobContext *context, Bvh *bvh);

/// The query's distance to a box, in any unit that matches the traversal's limit. NaN if the query misses the box.
typedef double BvhDistanceFunction(const void *query, const LobBounds *bounds);

/// A depth-first traversal: a stack of the nodes still to visit, with the nearer child on top.
typedef struct BvhTraversal {
    const Bvh *bvh;
    uint32_t next, end; ///< The current leaf's remaining range of `bvh->items`.
    int stack_size;
    uint32_t nodes[BVH_MAX_DEPTH + 1];
    double distances[BVH_MAX_DEPTH + 1];
} BvhTraversal;

static inline void bvh_traversal_push(BvhTraversal *traversal, uint32_t node, double distance, double limit) {
    if (!(distance <= limit)) return;
    traversal->nodes[traversal->stack_size] = node;
    traversal->distances[traversal->stack_size++] = distance;
}

static inline void bvh_traversal_start(BvhTraversal *traversal, const Bvh *bvh, BvhDistanceFunction *distance_to,
                                       const void *query) {
    traversal->bvh = bvh;
    traversal->next = traversal->end = 0;
    traversal->stack_size = 0;
    if (bvh->node_count > 0) bvh_traversal_push(traversal, 0, distance_to(query, &bvh->nodes->bounds), INFINITY);
}

/// Gives the next candidate, skipping nodes farther than `limit`, which may shrink from call to call. False at the end.
/// Always inlined, so that `distance_to` is too.
static inline __attribute__((always_inline)) bool bvh_traversal_next(BvhTraversal *traversal,
                                                                     BvhDistanceFunction *distance_to,
                                                                     const void *query, double limit, uint32_t *item) {
    const BvhNode *nodes = traversal->bvh->nodes;
    while (traversal->next == traversal->end) {
        if (traversal->stack_size == 0) return false;
        if (traversal->distances[--traversal->stack_size] > limit) continue;
        const BvhNode *node = &nodes[traversal->nodes[traversal->stack_size]];
        traversal->next = node->first;
        traversal->end = node->first + node->count;
        if (node->count > 0) break;
        double left = distance_to(query, &nodes[node->first].bounds);
        double right = distance_to(query, &nodes[node->first + 1].bounds);
        bool right_first = right < left;
        bvh_traversal_push(traversal, node->first + !right_first, right_first ? left : right, limit);
        bvh_traversal_push(traversal, node->first + right_first, right_first ? right : left, limit);
    }
    *item = traversal->bvh->items[traversal->next++];
    return true;
}

// Items that overlap a box.

typedef struct BvhBoxQuery {
    LobBounds box;
    BvhTraversal traversal;
} BvhBoxQuery;

static inline double bvh_box_distance(const void *query, const LobBounds *bounds) {
    return bounds_overlap(((const BvhBoxQuery *)query)->box, *bounds) ? 0 : NAN;
}

static inline void bvh_query_box(BvhBoxQuery *query, const Bvh *bvh, LobBounds box) {
    query->box = box;
    bvh_traversal_start(&query->traversal, bvh, bvh_box_distance, query);
}

static inline bool bvh_next_in_box(BvhBoxQuery *query, uint32_t *item) {
    return bvh_traversal_next(&query->traversal, bvh_box_distance, query, 0, item);
}

// Items that a ray or a swept box hits, roughly nearest first.

typedef struct BvhRay {
    LobBounds start; ///< The swept box at t = 0.
    LobVec3 inverse_direction;
} BvhRay;

static inline BvhRay bvh_ray(LobVec3 origin, LobVec3 direction, LobVec3 half_size) {
    return (BvhRay){bounds_around(origin, half_size), {1 / direction.x, 1 / direction.y, 1 / direction.z}};
}

typedef struct BvhRayQuery {
    BvhRay ray;
    BvhTraversal traversal;
} BvhRayQuery;

/// One axis of the slab test: clips the interval from `*enter` to `*leave`. A ray that lies in a side of the slab gives
/// NaN, which leaves the interval as it is.
static inline void bvh_clip_to_slab(double to_min, double to_max, double inverse_direction, double *enter,
                                    double *leave) {
    double first = (inverse_direction < 0 ? to_max : to_min) * inverse_direction,
           last = (inverse_direction < 0 ? to_min : to_max) * inverse_direction;
    *enter = first > *enter ? first : *enter;
    *leave = last < *leave ? last : *leave;
}

/// The t at which the ray or swept box enters `bounds`; NaN if it misses.
static inline double bvh_ray_entry(const BvhRay *ray, const LobBounds *bounds) {
    LobVec3 to_min = lob_vec3_sub(bounds->min, ray->start.max), to_max = lob_vec3_sub(bounds->max, ray->start.min);
    double enter = 0, leave = DBL_MAX;
    bvh_clip_to_slab(to_min.x, to_max.x, ray->inverse_direction.x, &enter, &leave);
    bvh_clip_to_slab(to_min.y, to_max.y, ray->inverse_direction.y, &enter, &leave);
    bvh_clip_to_slab(to_min.z, to_max.z, ray->inverse_direction.z, &enter, &leave);
    enter *= 1 - 8 * DBL_EPSILON; // so that rounding cannot lose a ray through the box's edge
    return enter <= leave ? enter : NAN;
}

static inline double bvh_ray_distance(const void *query, const LobBounds *bounds) {
    return bvh_ray_entry(&((const BvhRayQuery *)query)->ray, bounds);
}

/// Sweeps a box of `half_size` (zero for a ray) along origin + t * direction. `direction` may have any length.
static inline void bvh_query_ray(BvhRayQuery *query, const Bvh *bvh, LobVec3 origin, LobVec3 direction,
                                 LobVec3 half_size) {
    query->ray = bvh_ray(origin, direction, half_size);
    bvh_traversal_start(&query->traversal, bvh, bvh_ray_distance, query);
}

/// The next candidate for t from 0 to `max_t`.
static inline bool bvh_next_on_ray(BvhRayQuery *query, double max_t, uint32_t *item) {
    return bvh_traversal_next(&query->traversal, bvh_ray_distance, query, max_t, item);
}

// Items near a point, roughly nearest first.

typedef struct BvhPointQuery {
    LobVec3 point;
    BvhTraversal traversal;
} BvhPointQuery;

static inline double bvh_point_distance2(const void *query, const LobBounds *bounds) {
    LobVec3 point = ((const BvhPointQuery *)query)->point;
    return lob_vec3_length2(lob_vec3_sub(bounds_clamp(*bounds, point), point));
}

static inline void bvh_query_point(BvhPointQuery *query, const Bvh *bvh, LobVec3 point) {
    query->point = point;
    bvh_traversal_start(&query->traversal, bvh, bvh_point_distance2, query);
}

static inline bool bvh_next_near_point(BvhPointQuery *query, double max_distance, uint32_t *item) {
    return bvh_traversal_next(&query->traversal, bvh_point_distance2, query, max_distance * max_distance, item);
}

#endif
