/// A world's colliders, as one traveller meets them. Times are counted from the start of the slice. Once the scenery is
/// prepared, nothing here changes the world or allocates, so threads may share it.
#ifndef PHYSICS_STATE_COLLIDER_TREE_H
#define PHYSICS_STATE_COLLIDER_TREE_H

#include "physics/collision/time_of_impact.h"
#include "physics/state/world_state.h"

/// A body or a particle, as far as colliders care.
typedef struct Traveller {
    const LobWorld *world;
    const LobMaterial *material;
    Form form;
    uint32_t group;
    uint32_t body; ///< NONE for a particle.
} Traveller;

/// One convex piece of a collider.
typedef struct Obstacle {
    const Collider *collider;
    Piece piece;
} Obstacle;

typedef struct Impact {
    Obstacle obstacle;
    Meeting meeting; ///< Its point is in world space.
} Impact;

/// Which catalogs a search covers: a bit for each filing.
enum { SEARCH_MOVING = 2, SEARCH_SOLIDS = 3, SEARCH_SENSORS = 12 };

static inline int filing_of(const Collider *collider) {
    bool moving = collider->restless || collider->def.parent.id.world || !lob_vec3_is_zero(collider->def.velocity);
    return (moving ? FILED_MOVING : 0) | (collider->def.sensor ? FILED_SENSOR : 0);
}

static inline bool is_moving(const Collider *collider) {
    return !lob_vec3_is_zero(collider->velocity);
}

static inline LobVec3 offset_at(const Collider *collider, double time) {
    return lob_vec3_add_scaled(collider->offset, collider->velocity, time);
}

static inline Traveller body_traveller(const LobWorld *world, const Body *body) {
    return (Traveller){world, &body->def.material, body_form(body), body->def.group, body->slot.index};
}

static inline Surface surface_of(const Traveller *traveller, const Collider *collider) {
    const LobMaterial *material = traveller->material;
    return (Surface){material->bounce * collider->def.bounce_scale, material->friction * collider->def.friction_scale,
                     material->rest_speed};
}

// scenery.c: finding pieces.

/// Before a slice of `duration` seconds.
void scenery_prepare(LobWorld *world, double duration);
/// Before a question, between steps.
void scenery_prepare_question(LobWorld *world);
/// After a slice: moves the colliders on.
void scenery_advance(LobWorld *world, double duration);

typedef void ColliderFound(void *data, const Collider *collider);
typedef void ObstacleFound(void *data, const Obstacle *obstacle);

/// A probe that runs from `time` for `duration`, among the catalogs in `catalogs`.
typedef struct Search {
    const Traveller *traveller;
    Probe probe;
    double time, duration;
    int catalogs;
} Search;

/// Covers the arc's first `duration` seconds.
Search search_along(const Traveller *traveller, const Arc *arc, double time, double duration);
/// Covers what is within `reach` of the traveller.
Search search_around(const Traveller *traveller, LobVec3 position, double time, double reach);
void search_colliders(const Search *search, ColliderFound *found, void *data);
void search_pieces_of(const Search *search, const Collider *collider, ObstacleFound *found, void *data);
void search_obstacles(const Search *search, ObstacleFound *found, void *data);

Footing footing_on(const Obstacle *obstacle, LobVec3 normal);
/// False if the footing names nothing that the traveller meets.
bool obstacle_under(const Traveller *traveller, Footing footing, LobVec3 position, Obstacle *obstacle);
/// In world space.
Gap gap_to(const Obstacle *obstacle, Form form, LobVec3 position, double time);
/// The arc, which starts at `time`, in the collider's space.
void path_past(Path *path, const Collider *collider, const Arc *arc, double time);
bool sweep_obstacle(const Obstacle *obstacle, Form form, const Arc *arc, double time, double limit, Meeting *meeting);

// touch.c: being among pieces, without exact flight.

enum { MAX_TOUCHES = 12 };

typedef struct Touch {
    const Collider *collider;
    Footing footing;
    Gap gap;
} Touch;

typedef struct Touches {
    Touch touches[MAX_TOUCHES];
    int count;
    bool inside; ///< The traveller is within one of them.
} Touches;

/// The nearest surfaces within `reach`: one for each direction, and none of the seams in a flat surface.
void find_touches(const Traveller *traveller, LobVec3 position, double time, double reach, Touches *touches);
/// Whether any collider may come within `reach` of the position in the first `duration` seconds.
bool is_anything_near(const Traveller *traveller, LobVec3 position, double reach, double duration);
/// Whether one that can move may come to touch it, or has just left it.
bool is_mover_near(const Traveller *traveller, LobVec3 position, double duration);
/// The position moved `by` so much at once, as far as what stands still lets it.
LobVec3 shifted(const Traveller *traveller, LobVec3 position, LobVec3 by, double time);
/// Moves the traveller out of the colliders by the shortest way. False if there is none.
bool escape(const Traveller *traveller, LobVec3 *position, double time);

/// A hit as a traveller meets it.
typedef struct Knock {
    const Collider *collider;
    double time, speed;
    LobVec3 point, normal, position;
} Knock;

typedef void KnockFelt(void *data, const Traveller *traveller, const Knock *knock);

/// A glide has no more straight lines than this, and no more knocks.
enum { MAX_LEGS = 8 };

/// A move in straight lines, which bounces off what it runs into and slides along what it started by.
typedef struct Glide {
    const Traveller *traveller;
    double time, duration;
    LobVec3 push; ///< The acceleration that the velocity already includes for all of `duration`.
    KnockFelt *felt;
    void *data;
} Glide;

/// It never passes into a collider that stands still.
LobFlight glide(const Glide *move, LobFlight flight);

#endif
