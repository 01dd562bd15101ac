/// Replaces the parts of Lua's library that differ from run to run, or that reach outside the heap.
#ifndef SCENE_LUALIB_LIBRARIES_H
#define SCENE_LUALIB_LIBRARIES_H

#include "scene/state/access.h"

void open_standard_library(lua_State *L);
void open_ordered_tables(lua_State *L);
void open_io(lua_State *L);

/// `lua_call` with the guard held, for a function of Lua's own library that uses malloc, stdio or a lock.
void call_held(lua_State *L, int arguments);

#endif
