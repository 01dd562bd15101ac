/// The `world:` methods that make objects.
#ifndef BIND_PHYSICS_OBJECTS_OBJECTS_H
#define BIND_PHYSICS_OBJECTS_OBJECTS_H

#include "bind/physics/shared.h"

int world_body(lua_State *L);
int world_character(lua_State *L);
int world_collider(lua_State *L);
int world_tiles(lua_State *L);
int world_spring(lua_State *L);
int world_rod(lua_State *L);
int world_rope(lua_State *L);
int world_hinge(lua_State *L);
int world_slider(lua_State *L);
int world_socket(lua_State *L);
int world_weld(lua_State *L);
int world_wheel(lua_State *L);
int world_attractor(lua_State *L);
int world_particles(lua_State *L);

/// Calls and clears the watcher of the particle set at `particles`, if it has one. See `watch_particles`.
void notify_watcher(lua_State *L, int particles);

#endif
