/// Moves a body or a particle among colliders in straight lines, for when its flight is substepped and not solved.
/// Threads may share it.
#ifndef PHYSICS_STATE_MOVE_AND_SLIDE_H
#define PHYSICS_STATE_MOVE_AND_SLIDE_H

#include "physics/state/collider_tree.h"

/// A glide has no more straight lines than this, and no more knocks.
enum { MAX_SLIDES = 8 };

/// A move in straight lines, which bounces off what it runs into and slides along what it started by.
typedef struct SlideMove {
    const CollisionProxy *proxy;
    double time, duration;
    LobVec3 acceleration; ///< The acceleration that the velocity already includes for all of `duration`.
    ColliderHitCallback *on_hit;
    void *data;
} SlideMove;

/// It never passes into a collider that stands still.
LobFlight move_and_slide(const SlideMove *move, LobFlight flight);
/// The position moved `by` so much at once, as far as what stands still lets it.
LobVec3 shift_position(const CollisionProxy *proxy, LobVec3 position, LobVec3 offset, double time);

#endif
