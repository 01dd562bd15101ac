/// The next fastest way to move a particle: in closed form among still triangles, boxes and planes, meeting only
/// their flat sides. It gives up at an edge, a corner or any other kind of piece.
#ifndef PHYSICS_PARTICLES_HOPS_H
#define PHYSICS_PARTICLES_HOPS_H

#include "physics/particles/kernel/batch.h"

/// Moves a particle through the slice, if the batch `hops`. False, with no change, if it needs `solve_particle`.
bool hop(const FlightBatch *batch, LobFlight *flight);

#endif
