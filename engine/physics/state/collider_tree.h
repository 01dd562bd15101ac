/// Spatial queries for the colliders that one body or particle may hit. Times are seconds from the start of the slice.
/// Once the trees are prepared, queries neither change the world nor allocate, so threads may share them.
#ifndef PHYSICS_STATE_COLLIDER_TREE_H
#define PHYSICS_STATE_COLLIDER_TREE_H

#include "physics/collision/time_of_impact.h"
#include "physics/state/contact_material.h"
#include "physics/state/world_state.h"

/// What collision with colliders needs to know of a body or a particle.
typedef struct CollisionProxy {
    const LobWorld *world;
    const LobMaterial *material;
    BodyShape shape;
    uint32_t group;
    uint32_t body; ///< The body's index, or NULL_INDEX for a particle.
} CollisionProxy;

/// One convex piece of a collider.
typedef struct ColliderPiece {
    const Collider *collider;
    ConvexPiece convex;
} ColliderPiece;

/// A time of impact, with the piece that is hit.
typedef struct Impact {
    ColliderPiece piece;
    TimeOfImpact toi; ///< Its point is in world space.
} Impact;

/// A proxy's hit on a collider. The fields are as in LobHit.
typedef struct ColliderHit {
    const Collider *collider;
    double time, speed;
    LobVec3 point, normal, position;
} ColliderHit;

typedef void ColliderHitCallback(void *data, const CollisionProxy *proxy, const ColliderHit *hit);

/// Values of `tree_mask`, which has a bit for each tree index. QUERY_MOVING leaves out sensors.
enum {
    QUERY_MOVING = 1 << TREE_MOVING,
    QUERY_SOLIDS = 1 << 0 | 1 << TREE_MOVING,
    QUERY_SENSORS = 1 << TREE_SENSOR | 1 << (TREE_SENSOR | TREE_MOVING),
};

static inline int tree_index_of(const Collider *collider) {
    bool moving = collider->repositioned || collider->def.parent.id.world || !lob_vec3_is_zero(collider->def.velocity);
    return (moving ? TREE_MOVING : 0) | (collider->def.sensor ? TREE_SENSOR : 0);
}

static inline bool is_moving(const Collider *collider) {
    return !lob_vec3_is_zero(collider->velocity);
}

static inline LobVec3 offset_at(const Collider *collider, double time) {
    return lob_vec3_add_scaled(collider->offset, collider->velocity, time);
}

static inline CollisionProxy body_proxy(const LobWorld *world, const Body *body) {
    return (CollisionProxy){world, &body->def.material, body_shape(body), body->def.group, body->slot.index};
}

static inline ContactMaterial collider_material(const CollisionProxy *proxy, const Collider *collider) {
    const LobMaterial *material = proxy->material;
    return (ContactMaterial){material->bounce * collider->def.bounce_scale,
                             material->friction * collider->def.friction_scale, material->rest_speed};
}

// Keeping the trees up to date.

/// Call before a slice of `duration` seconds.
void collider_tree_prepare_slice(LobWorld *world, double duration);
/// Call before a query between steps.
void collider_tree_prepare_query(LobWorld *world);
/// Call after a slice, to move the colliders to its end.
void collider_tree_advance(LobWorld *world, double duration);

// Queries.

typedef void ColliderCallback(void *data, const Collider *collider);
typedef void PieceCallback(void *data, const ColliderPiece *piece);

/// A box cast that starts at `time` and lasts `duration`, against the trees in `tree_mask`.
typedef struct ColliderQuery {
    const CollisionProxy *proxy;
    BoxCast cast;
    double time, duration;
    int tree_mask;
} ColliderQuery;

/// A query that covers the arc's first `duration` seconds.
ColliderQuery query_along_arc(const CollisionProxy *proxy, const Arc *arc, double time, double duration);
/// A query that covers everything within `reach` of the proxy's shape.
ColliderQuery query_around(const CollisionProxy *proxy, LobVec3 position, double time, double reach);
void find_colliders(const ColliderQuery *query, ColliderCallback *callback, void *data);
void find_pieces_of(const ColliderQuery *query, const Collider *collider, PieceCallback *callback, void *data);
void find_pieces(const ColliderQuery *query, PieceCallback *callback, void *data);

// One piece.

SupportFace support_on(const ColliderPiece *piece, LobVec3 normal);
/// Looks up the piece that `support` names. False if it is gone, or the proxy does not collide with it.
bool find_support_piece(const CollisionProxy *proxy, SupportFace support, LobVec3 position, ColliderPiece *piece);
/// The result is in world space.
Separation piece_separation(const ColliderPiece *piece, BodyShape shape, LobVec3 position, double time);
/// Converts an arc that starts at `time` to the collider's space.
void path_relative_to(RelativePath *path, const Collider *collider, const Arc *arc, double time);
/// For an arc that starts at `time`. The result's times count from there, and its point is in world space.
bool piece_time_of_impact(const ColliderPiece *piece, BodyShape shape, const Arc *arc, double time, double limit,
                          TimeOfImpact *toi);

/// Whether a separation distance is an overlap deeper than rounding.
static inline bool is_penetrating(const ColliderPiece *piece, double distance) {
    return distance < -2 * piece->convex.tolerance;
}

/// The separation where and when the query starts.
static inline Separation separation_at_origin(const ColliderQuery *query, const ColliderPiece *piece) {
    return piece_separation(piece, query->proxy->shape, query->cast.origin, query->time);
}

#endif
