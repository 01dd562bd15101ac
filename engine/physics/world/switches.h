/// For tests, which compare the paths that a step can take, and for benchmarks.
#ifndef PHYSICS_WORLD_SWITCHES_H
#define PHYSICS_WORLD_SWITCHES_H

#include <lob/world.h>

/// Makes the world do without the processor's optional vector instructions.
void world_use_portable_path(LobWorld *world);
/// Sends every particle to `solve_particle`, with no grid.
void world_solve_each_particle(LobWorld *world);
/// Keeps the solver's bodies from falling asleep.
void world_keep_awake(LobWorld *world);

#endif
