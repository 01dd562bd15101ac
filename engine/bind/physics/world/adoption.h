/// Moving an object that a reload has made into the running world.
#ifndef BIND_PHYSICS_WORLD_ADOPTION_H
#define BIND_PHYSICS_WORLD_ADOPTION_H

#include "bind/kit/bind.h"

/// The `adopt` of the world's BindType.
int adopt_object(lua_State *L);

#endif
