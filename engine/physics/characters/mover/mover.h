/// One character on its way through a slice: what its walking, its flight and their helpers share.
///
/// A mover goes in straight lines from event to event, and finds the instant of each: a hit, the edge of the ground,
/// the end of a wall. On the ground, its height depends on where it is and not on how it came there. So its path does
/// not depend on the length of the slices.
#ifndef PHYSICS_CHARACTERS_MOVER_MOVER_H
#define PHYSICS_CHARACTERS_MOVER_MOVER_H

#include "physics/characters/mover/surroundings.h"

/// Ratio to a character's size. The shortest move that it makes to find an edge, and the slack in `step` and `snap`.
#define NUDGE_RATIO 1e-4

enum { MAX_WALLS = 6 };

/// What holds a character up.
typedef struct Footing {
    /// The walkable surface. On the edge of a step, that is the top of the step. A box has its own foot as the point.
    LobPlane surface;
    LobVec3 normal; ///< Of the contact, which is steeper than the surface on an edge.
    LobVec3 velocity;
    const Collider *collider; ///< One of these two is NULL.
    const Body *body;
} Footing;

typedef struct Mover {
    Surroundings near;
    LobWorld *world;
    Body *body;
    Character *character;
    LobVec3 position;
    double time, end;
    Footing footing; ///< While it is `grounded`.
    LobVec3 walk;
    bool has_rounded_corner;
    double min_cosine; ///< Of a walkable normal.
    double nudge;      ///< Metres. See NUDGE_RATIO.
    int events_left;
    Meeting walls[MAX_WALLS]; ///< What it has run into, and still touches.
    int wall_count;
    Touch hits[MAX_TOUCHES]; ///< What it has run into in this slice.
    int hit_count;
} Mover;

/// The solver has dealt with all but `walk` in this slice, so the rest of the velocity neither moves it nor changes.
static inline bool only_walks(const Mover *mover) {
    return mover->near.frozen;
}

static inline bool is_walkable(const Mover *mover, LobVec3 normal) {
    return upward(mover->character, normal) >= mover->min_cosine;
}

/// The distance within which two things touch.
static inline double touch_margin(const Mover *mover) {
    return 16 * mover->near.shape.tolerance;
}

/// As in the solver. A wall this near is beside it.
static inline double slop_of(const Mover *mover) {
    return SLOP_RATIO * mover->body->geometry.size;
}

static inline Footing footing_on(const Meeting *meeting, LobPlane surface) {
    const Obstacle *obstacle = &meeting->obstacle;
    return (Footing){surface, meeting->separation.normal, obstacle->velocity, obstacle->collider, obstacle->body};
}

/// Whether the forces on it are upward, so that it cannot stay on the ground.
static inline bool is_lifted(const Mover *mover) {
    Dynamics forces = body_dynamics(mover->world, mover->body), here = dynamics_at(&forces, mover->position);
    LobVec3 force = smooth_force(&here, mover->character->free);
    return upward(mover->character, force) > AXIS_EPSILON * largest_component(force);
}

/// The free part's next arc, from the origin. `count` is as for `arc_begin`.
static inline Arc free_arc(const Mover *mover, const Dynamics *dynamics, int count) {
    Arc arc =
        arc_begin(dynamics, (LobFlight){mover->position, mover->character->free}, mover->end - mover->time, count);
    arc.position = lob_vec3(0, 0, 0);
    return arc;
}

/// Over the first `span` seconds of an arc from the origin.
static inline LobVec3 mean_velocity_of(const Arc *arc, double span) {
    return span > MIN_STEP ? lob_vec3_scale(arc_at(arc, span).position, 1 / span) : arc->velocity;
}

/// An instant move. Returns the fraction of it that was possible.
static inline double shift_mover(Mover *mover, LobVec3 offset) {
    Meeting first;
    cast_character(&mover->near, mover->position, mover->time, offset, 0, &first);
    mover->position = lob_vec3_add_scaled(mover->position, offset, first.fraction);
    return first.fraction;
}

static inline void advance_mover(Mover *mover, LobVec3 velocity, double span) {
    LobPlane *surface = &mover->footing.surface;
    mover->position = lob_vec3_add_scaled(mover->position, velocity, span);
    surface->point = lob_vec3_add_scaled(surface->point, mover->footing.velocity, span);
    mover->time = span < mover->end - mover->time ? mover->time + span : mover->end;
}

static inline bool has_time_left(const Mover *mover) {
    return mover->time < mover->end && mover->events_left > 0;
}

#endif
