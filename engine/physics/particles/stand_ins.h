/// Particles push nothing, so to them a body is a moving collider.
#ifndef PHYSICS_PARTICLES_STAND_INS_H
#define PHYSICS_PARTICLES_STAND_INS_H

#include "physics/slice/slice.h"

/// Call before the bodies move. Sets the slice's `starts`, if any particles need them.
void note_body_starts(Slice *slice);
/// Call once the bodies have moved. Makes a collider for each part of each solid body that meets the filter, which
/// goes straight from where that began to where it is.
void make_stand_ins(Slice *slice, Filter filter, StandIns *stand_ins);

#endif
