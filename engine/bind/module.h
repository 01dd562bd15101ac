/// The `lob` table: all that stock Lua gets from `require "lob"`, and what a scene starts from.
#ifndef BIND_MODULE_H
#define BIND_MODULE_H

#include "bind/kit/bind.h"

/// Pushes the `lob` table, with every name that needs no scene. `host` lends scratch memory and worker threads, and may
/// be NULL. lob's random numbers are seeded by the function that `math.random` holds at this moment.
void bind_open(lua_State *L, const LobContext *host);

#endif
