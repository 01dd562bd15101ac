/// The physics types, for every binding that takes one.
#ifndef BIND_PHYSICS_PHYSICS_H
#define BIND_PHYSICS_PHYSICS_H

#include "bind/bind.h"

#include <lob/particles.h>

extern const BindType world_type, body_type, collider_type, link_type, particles_type;

LobWorld *check_world(lua_State *L, int index);
/// A body's fields as they are, or as they were when it was removed.
LobBodyDef check_body_def(lua_State *L, int index);
/// The handle is stale once the set has been removed, and then its data is empty.
LobParticles check_particles(lua_State *L, int index);

/// Gives `world:pick` its camera. `pixel_ray` is called with a pixel, and returns an origin and a direction.
void bind_set_pixel_ray(lua_State *L, lua_CFunction pixel_ray);

#endif
