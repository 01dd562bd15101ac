/// Moves the free bodies exactly through a slice, from event to event.
#ifndef PHYSICS_IMPACTS_FREE_BODIES_H
#define PHYSICS_IMPACTS_FREE_BODIES_H

#include "physics/slice/slice.h"

/// A body whose motion has no closed form stops at that instant, and its status becomes MODE_SUBSTEPPED.
void move_free_bodies(Slice *slice);

#endif
