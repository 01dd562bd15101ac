/// Keeps a body on a collider whose velocity changes.
///
/// A collider's velocity changes in jumps, between slices. A jump small enough to have come from an ordinary
/// acceleration counts as lasting contact: the body takes the same jump, with no hit and no hop.
#ifndef PHYSICS_IMPACTS_RIDING_H
#define PHYSICS_IMPACTS_RIDING_H

#include "physics/state/world_state.h"

/// For a `riding` body: whether its support changed velocity gently enough to carry it. If so, `def` gets the position,
/// velocity and spin with which the body starts the slice. `def` may be the body's own.
bool carry_rider(const LobWorld *world, const Body *body, LobBodyDef *def);

#endif
