/// Helpers that only the physics bindings use, and the `world:` methods that are defined outside world.c.
#ifndef BIND_PHYSICS_SHARED_H
#define BIND_PHYSICS_SHARED_H

#include "bind/physics/world_object.h"

/// Reads all of a body's options except `group` and `data`.
LobBodyDef check_body_options(lua_State *L, int index);
/// Calls and clears the watcher of the particle set at `particles`, if it has one. See `watch_particles`.
void notify_watcher(lua_State *L, int particles);
/// Takes one step in several calls to liblob, so that a host can stop a script between them.
void step_interruptibly(lua_State *L, LobWorld *world, double seconds);

/// A finite vec3 within LOB_MAX_MAGNITUDE.
static inline LobVec3 check_world_point(lua_State *L, int index) {
    LobVec3 p = check_finite_vec3(L, index);
    if (fmax(fabs(p.x), fmax(fabs(p.y), fabs(p.z))) > LOB_MAX_MAGNITUDE)
        bind_type_error(L, index, "coordinates within the limit of 1e12");
    return p;
}

/// Sets a field of the table on top of the stack.
static inline void set_number_field(lua_State *L, const char *name, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

/// Sets `point` and `normal` in the table on top of the stack.
void set_contact_fields(lua_State *L, LobVec3 point, LobVec3 normal);
/// Pushes a hit as a table, without its `body` and `other` fields.
void push_hit(lua_State *L, const LobHit *hit);

/// Owns the temporary world of `world:predict`, so that an error cannot leak it.
extern const BindType forecast_type;

int world_body(lua_State *L);
int world_collider(lua_State *L);
int world_spring(lua_State *L);
int world_rod(lua_State *L);
int world_rope(lua_State *L);
int world_particles(lua_State *L);
int world_hits(lua_State *L);
int world_near(lua_State *L);
int world_raycast(lua_State *L);
int world_pick(lua_State *L);
int world_predict(lua_State *L);

#endif
