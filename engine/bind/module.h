/// The `lob` table: all that stock Lua gets from `require "lob"`, and what a scene starts from.
#ifndef BIND_MODULE_H
#define BIND_MODULE_H

#include "bind/kit/bind.h"

/// Pushes the table of everything that needs no scene. `host` lends scratch memory and workers, and may be NULL.
/// Random numbers are seeded from whatever `math.random` is at this moment.
void bind_open(lua_State *L, const LobContext *host);

#endif
