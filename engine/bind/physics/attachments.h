/// Links and colliders that are attached to bodies. Each holds its bodies in the user values OBJECT_BODY_A and
/// OBJECT_BODY_B, and each body holds the set of its attachments, so that removing a body need not search the world.
///
/// `index` is the absolute stack index of the link or collider, and `slot` is one of those two user values.
#ifndef BIND_PHYSICS_ATTACHMENTS_H
#define BIND_PHYSICS_ATTACHMENTS_H

#include "bind/physics/world_object.h"

/// Checks that the named value on top of the stack is a body, not removed, in the same world as the object at `index`.
LobBody check_attachment_body(lua_State *L, int index);
/// The body in `slot`, or a zeroed handle if there is none. Raises if the body has been removed.
LobBody attached_body(lua_State *L, int index, int slot);
/// Stores `def`, then pops a body or nil into `slot`. If liblob refuses `def`, raises with nothing changed.
void store_and_reattach(lua_State *L, int index, int slot, const void *def);
/// Add the object to, or remove it from, the attachment sets of its bodies. Its own user values do not change.
void attach_to_bodies(lua_State *L, int index);
void detach_from_bodies(lua_State *L, int index);
/// Detaches the object, and replaces each of its bodies that is a key of the table at `counterparts` with the value.
void remap_attached_bodies(lua_State *L, int index, int counterparts);
/// Visits in no particular order. `visit` may detach the object that it is given.
void for_each_attachment(lua_State *L, int body, void (*visit)(lua_State *L, int index));

#endif
