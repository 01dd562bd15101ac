/// Where each collider is: its pose in world space, and its leaf in the world's trees. Whatever changes a collider or
/// its parent places it again at once. So queries change nothing, and a step cannot tell whether any were made.
#ifndef PHYSICS_COLLIDERS_PLACEMENT_H
#define PHYSICS_COLLIDERS_PLACEMENT_H

#include "physics/state/body_geometry.h"

/// The collider's pose in world space, and its velocity and spin, from its definition and its parent's.
Frame collider_frame(const LobWorld *world, const Collider *collider);
void collider_motion(const LobWorld *world, const Collider *collider, LobVec3 *velocity, LobVec3 *spin);
/// Works out all that follows from the collider's `offset`, `rotation` and `spin`.
void collider_measure(const LobWorld *world, Collider *collider);
/// All that it covers in the first `duration` seconds of the slice.
LobBounds collider_swept_bounds(const Collider *collider, double duration);

/// Call before a change that may put a collider in another tree. False when out of memory.
bool reserve_placement(LobWorld *world);
/// Call once a collider has been made or changed.
void place_collider(LobWorld *world, Collider *collider);
/// Call once a body has been changed.
void place_attached_colliders(LobWorld *world, const Body *parent);
/// Call before a collider is removed.
void unplace_collider(LobWorld *world, Collider *collider);

/// Call with false before a collider's parent changes or it is removed, and with true once it has its parent.
void set_attached(LobWorld *world, Collider *collider, bool attached);

/// Loops over a list of colliders. The loop may take the current one out.
// NOLINTBEGIN(bugprone-macro-parentheses): the first is a declaration
#define EACH_LISTED(collider, world, first, list)                                                                      \
    for (Collider *collider = collider_at(world, first), *next_listed;                                                 \
         (collider) && (next_listed = collider_at(world, (collider)->list.next), true); (collider) = next_listed)
// NOLINTEND(bugprone-macro-parentheses)

#endif
