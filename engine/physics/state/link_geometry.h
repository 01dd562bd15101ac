/// Where a link's ends and axes lie, given the frames of its two bodies.
#ifndef PHYSICS_STATE_LINK_GEOMETRY_H
#define PHYSICS_STATE_LINK_GEOMETRY_H

#include "physics/state/body_geometry.h"

/// Works out the link's `ends`, `axes` and `slide` from its definition and `joined`.
void update_link_geometry(Link *link);
/// The rotation of the joint's frame on `a`, in its frame on `b`. The joint's axis is Z in both.
LobQuat joint_rotation(const Link *link, const Frame frames[2]);
/// That rotation's angle about Z, with the number of whole turns that brings it nearest to `near`.
double twist_angle(LobQuat rotation, double near);
/// Whether a joint keeps the two from colliding.
bool are_joined(const LobWorld *world, const Body *a, const Body *b);

#endif
