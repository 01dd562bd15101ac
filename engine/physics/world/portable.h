/// For tests, which compare the paths that a step can take.
#ifndef PHYSICS_WORLD_PORTABLE_H
#define PHYSICS_WORLD_PORTABLE_H

#include <lob/world.h>

/// Makes the world do without the processor's optional vector instructions.
void world_use_portable_path(LobWorld *world);

#endif
