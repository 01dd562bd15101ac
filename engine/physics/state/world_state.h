/// The records that a world is made of, and what is derived directly from them.
#ifndef PHYSICS_STATE_WORLD_STATE_H
#define PHYSICS_STATE_WORLD_STATE_H

#include "base/context.h"
#include "base/error.h"
#include "physics/collision/lazy_tree.h"
#include "physics/collision/separation.h"
#include "physics/flight/dynamics.h"
#include "physics/state/handle_pool.h"

#include <lob/particles.h>

/// The flat face that a body or a particle slides on. It is only a hint, checked before each use.
typedef struct SupportFace {
    uint32_t collider, triangle; ///< Either may be NULL_INDEX.
    LobVec3 normal;
} SupportFace;

#define NO_SUPPORT ((SupportFace){NULL_INDEX, NULL_INDEX})

/// Part of an array.
typedef struct Range {
    uint32_t first, count;
} Range;

typedef struct Body {
    Slot slot;
    LobBodyDef def;
    SupportFace support;
    LobOther ground;
    bool crowded; ///< Its motion has no closed form, so the solver substeps it.
    bool resting;
    bool asleep;           ///< At rest on things that do not move, so steps skip it.
    bool riding;           ///< It ended its last slice sliding on `support`, and has not been lifted off since.
    float excess_energy;   ///< J/kg that a linked body has gained by solver error, still to be removed.
    double sleep_time;     ///< Seconds for which a crowded body has been almost still.
    Range cached_impulses; ///< Its part of the world's `cached_impulses`.
    uint32_t first_link;   ///< NULL_INDEX if it has none.
    uint32_t link_count;
    uint32_t attached_collider_count; ///< Colliders that have this body as their parent.
    float time_since_carried;         ///< Seconds since `carry_rider` last carried it.
} Body;

typedef struct Collider {
    Slot slot;
    LobColliderDef def;
    LobBounds bounds; ///< Of the shape, before `offset`.
    /// At the start of the slice, including the parent's. Preparing the collider tree sets these and `tolerance`.
    LobVec3 offset, velocity;
    double tolerance;
    bool repositioned;    ///< Its shape or position has been changed, so it is treated as moving.
    LobCollider original; ///< In a forecast, the collider that this is a copy of.
} Collider;

typedef struct Link {
    Slot slot;
    LobLinkDef def;
    uint32_t next_of[2]; ///< The next link of `a` and of `b`, or NULL_INDEX.
    bool changed;        ///< Edited since the last slice, so it may add energy.
} Link;

/// A contact of a crowded body, kept to warm start the next slice.
typedef struct CachedImpulse {
    uint32_t other;                                       ///< A body's index, or NULL_INDEX for a collider.
    float normal[3], friction_impulse[3], normal_impulse; ///< The impulses are per second.
} CachedImpulse;

/// A body inside a sensor.
typedef struct SensorOverlap {
    uint64_t sensor_serial, body_serial;
    LobBody body;
} SensorOverlap;

/// Particles born at one instant.
typedef struct Cohort {
    double birth;
    size_t count;
} Cohort;

enum { COMPONENTS = 6 };

typedef struct ParticleSet {
    Slot slot;
    LobParticlesDef def;
    /// Seven arrays of `capacity` items: x, y, z, vx, vy, vz, and a byte that is set for a sleeping particle. The live
    /// particles start at index `first` in each.
    double *block;
    size_t first, count, capacity;
    Cohort *cohorts;
    size_t cohort_count, cohort_capacity;
    bool resting;
    bool has_sleepers;
    bool changed;  ///< Its radius or material has changed since the last slice.
    bool backward; ///< Alternates each slice, so as to start on the particles that are still in the cache.
} ParticleSet;

/// Colliders are kept in four trees, indexed by these two bits.
enum { TREE_MOVING = 1, TREE_SENSOR = 2, COLLIDER_TREE_COUNT = 4 };

struct LobWorld {
    const LobContext *context;
    LobWorldDef def;
    LobVec3 up; ///< Against gravity: a unit vector, or zero.
    double time;
    double max_parent_error; ///< Metres. The largest error of the last slice in an attached collider's position.
    HandlePool bodies, colliders, links, particle_sets;
    LazyTree body_tree, collider_trees[COLLIDER_TREE_COUNT];
    LobHit *hits;
    size_t hit_count, hit_capacity;
    CachedImpulse *cached_impulses;
    size_t cached_impulse_capacity;
    SensorOverlap *sensor_overlaps; ///< Sorted by sensor, then by body.
    size_t sensor_overlap_count, sensor_overlap_capacity;
    /// Changes since the last slice. The first two wake everything. `bodies_changed` means that a crowded body was
    /// moved or removed, or a link removed, and wakes crowded bodies.
    bool forces_changed, colliders_changed, bodies_changed;
    bool offsets_valid; ///< The offsets of moving colliders are up to date.
    bool portable;      ///< Particles do without optional vector instructions.
};

static inline Body *body_at(const LobWorld *world, uint32_t index) {
    return handle_pool_at(&world->bodies, index);
}

static inline Collider *collider_at(const LobWorld *world, uint32_t index) {
    return handle_pool_at(&world->colliders, index);
}

/// NULL if the handle is stale.
static inline Body *find_body(LobBody body) {
    return body.id.world ? handle_pool_find(&body.id.world->bodies, body.id) : NULL;
}

/// NULL if the handle is stale.
static inline Collider *find_collider(LobCollider collider) {
    return collider.id.world ? handle_pool_find(&collider.id.world->colliders, collider.id) : NULL;
}

static inline LobOther other_body(const LobWorld *world, const Body *body) {
    return (LobOther){.body = {id_of(world, body)}};
}

static inline LobOther other_collider(const LobWorld *world, const Collider *collider) {
    return (LobOther){.collider = {id_of(world, collider)}};
}

static inline BodyShape sphere_body_shape(double radius) {
    return (BodyShape){{radius, radius, radius}};
}

static inline BodyShape body_shape(const Body *body) {
    return body->def.size.x > 0 ? (BodyShape){lob_vec3_scale(body->def.size, 0.5), true}
                                : sphere_body_shape(body->def.radius);
}

/// Whether the body collides with other bodies.
static inline bool is_solid(const Body *body) {
    return body->def.solid && (body->def.radius > 0 || body->def.size.x > 0);
}

static inline bool groups_collide(uint32_t a, uint32_t b) {
    return a == 0 || a != b;
}

/// Iterates over a body's links: NULL gives the first, and the last gives NULL.
static inline Link *next_link_of(const LobWorld *world, const Body *body, const Link *link) {
    if (!link) return handle_pool_at(&world->links, body->first_link);
    return handle_pool_at(&world->links, link->next_of[link->def.a.id.index != body->slot.index]);
}

static inline void body_wake(Body *body) {
    body->resting = body->asleep = false;
    body->sleep_time = body->excess_energy = 0;
}

/// The collider's `position` plus its parent's, as they are now.
static inline LobVec3 current_offset(const Collider *collider) {
    const Body *parent = find_body(collider->def.parent);
    return parent ? lob_vec3_add(collider->def.position, parent->def.position) : collider->def.position;
}

LobMaterial default_material(void);
bool same_material(const LobMaterial *a, const LobMaterial *b);
/// The forces in the air on something with this material and its own `acceleration`.
Dynamics world_dynamics(const LobWorld *world, const LobMaterial *material, LobVec3 acceleration);

/// Up for one body: against its gravity or, if it has none, its `acceleration`. A unit vector, or zero.
LobVec3 up_direction(const LobWorld *world, const LobMaterial *material, const LobVec3 *acceleration);

/// The cosine between `normal` and `up` if the contact is level enough to be ground; else 0.
static inline double ground_alignment(LobVec3 up, LobVec3 normal) {
    double along = lob_vec3_dot(normal, up);
    return along > MIN_GROUND_COSINE ? along : 0;
}

/// The body as a convex piece centred on the origin. `position` only sets the tolerance. The result points to
/// `storage`.
ConvexPiece piece_of_body(const Body *body, LobVec3 position, LobShape *storage);

/// Bodies that overlap by more than this push each other apart.
static inline double allowed_overlap(BodyShape a, BodyShape b) {
    return ALLOWED_OVERLAP_RATIO * lesser(shape_min_half_width(a), shape_min_half_width(b));
}

/// Mixes the bits of the numbers into `hash`.
uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count);

#endif
