/// Collision groups. A script names a group by any string or integer, and liblob by a number.
///
/// A group is a userdata that holds the number, with the name as its user value. Only the objects in a group keep it
/// alive, so a script that makes up a group name for every shot does not leak memory.
#ifndef BIND_PHYSICS_GROUP_H
#define BIND_PHYSICS_GROUP_H

#include "bind/physics/world_object.h"

/// Takes the named value on top of the stack as a group's name in the world at `world`. Pushes the group, creating it
/// if need be, and returns its number. For nil, pushes nil and returns 0.
uint32_t push_group(lua_State *L, int world);
/// Looks up the object's group by name in the object's current world, and returns the group's number there.
uint32_t resolve_group(lua_State *L, int index);
/// After `push_new_object`: gives the new object the group that the option `group` names.
void read_group_option(lua_State *L);
int get_group(lua_State *L);
/// Implements the `set` of a `group` field, for a definition that has the group's number at `offset`.
int set_group_at(lua_State *L, size_t offset);
/// Pushes an empty table for a world's WORLD_GROUPS.
void push_new_group_table(lua_State *L);

#endif
