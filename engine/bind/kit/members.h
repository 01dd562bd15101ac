/// A type's methods and fields by name, and the metamethods that reach them. Only types.c needs this.
#ifndef BIND_KIT_MEMBERS_H
#define BIND_KIT_MEMBERS_H

#include "bind/kit/bind.h"

/// A fourth upvalue of every metamethod: BIND_MEMBERS as light userdata, which is faster to read.
#define MEMBERS_ADDRESS lua_upvalueindex(4)

/// Pushes what becomes BIND_MEMBERS, for the metatable on top of the stack.
void push_members(lua_State *L, const BindType *type);
int members_index(lua_State *L);
int members_newindex(lua_State *L);

#endif
