/// The index that refers to nothing.
#ifndef PHYSICS_COLLISION_NULL_INDEX_H
#define PHYSICS_COLLISION_NULL_INDEX_H

#include <stdint.h>

#define NULL_INDEX UINT32_MAX

#endif
