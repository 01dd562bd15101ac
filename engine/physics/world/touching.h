/// What a body touches between steps.
#ifndef PHYSICS_WORLD_TOUCHING_H
#define PHYSICS_WORLD_TOUCHING_H

#include "physics/state/world_state.h"

/// `other` exists.
bool is_touching(LobWorld *world, const Body *body, LobOther other);

#endif
