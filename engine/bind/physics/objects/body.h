/// What the files that bind bodies share.
#ifndef BIND_PHYSICS_OBJECTS_BODY_H
#define BIND_PHYSICS_OBJECTS_BODY_H

#include "bind/physics/shared.h"

/// Reads all of a body's options except `group` and `data`. Pushes its list of shapes or nil, and leaves them out of
/// the definition.
LobBodyDef check_body_options(lua_State *L, int index);

// body_shape.c

extern const FieldKind kind_body_radius, kind_body_size;
/// Pushes the option `shape` as a new list of shapes, or nil.
void push_shape_option(lua_State *L, int options);
/// Gives `def` the shapes of the list, or nil, at `list`. They are valid while the list and the scratch array that this
/// may push are on the stack.
void borrow_shapes(lua_State *L, int list, LobBodyDef *def);
int get_body_shape(lua_State *L);
int set_body_shape(lua_State *L);
int set_body_radius(lua_State *L);
int set_body_size(lua_State *L);

#endif
