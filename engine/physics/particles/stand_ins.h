/// Particles push nothing, so to them a body is a moving collider.
#ifndef PHYSICS_PARTICLES_STAND_INS_H
#define PHYSICS_PARTICLES_STAND_INS_H

#include "physics/slice/slice.h"

/// Call once the bodies have moved. Makes a collider for each part of each solid body that meets the filter, which
/// comes to where that is now at its present velocity. Free `stand_ins->tree.bvh` with the slice's scratch context.
void make_stand_ins(Slice *slice, Filter filter, StandIns *stand_ins);

#endif
