/// The physics types, for every binding that takes one.
#ifndef BIND_PHYSICS_PHYSICS_H
#define BIND_PHYSICS_PHYSICS_H

#include "bind/kit/bind.h"

#include <lob/particles.h>

extern const BindType world_type, body_type, collider_type, link_type, particles_type;

LobWorld *check_world(lua_State *L, int index);
/// The handle is stale once the set has been removed, and then its data is empty.
LobParticles check_particles(lua_State *L, int index);

/// Each pushes the userdata of something in the world at `world`, or nil if the handle is stale.
void push_collider(lua_State *L, int world, LobCollider collider);
void push_particles(lua_State *L, int world, LobParticles particles);

/// Has `watcher` called once, with the set, just before its particles next change.
void watch_particles(lua_State *L, int index, lua_CFunction watcher);

/// Gives `world:pick` its camera. `pixel_ray` is called with a pixel, and returns an origin and a direction.
void bind_set_pixel_ray(lua_State *L, lua_CFunction pixel_ray);

#endif
