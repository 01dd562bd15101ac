/// Loads the engine's own Lua files, and keeps the `engine` table of private C functions that they share.
#ifndef SCENE_STATE_ENGINE_MODULES_H
#define SCENE_STATE_ENGINE_MODULES_H

#include <lauxlib.h>

/// Pushes the value of one of those files, named by its path without `.lua`. Each runs once, with the `engine` table as
/// its argument; `engine.require` is this function.
void push_engine_module(lua_State *L, const char *name);
/// Pushes one function of such a file.
void push_engine_function(lua_State *L, const char *module, const char *name);
void add_engine_functions(lua_State *L, const luaL_Reg *functions);
/// Pops a value into the `engine` table.
void set_engine_field(lua_State *L, const char *name);
/// Adds `raise`, `unknown`, `renew_deadline`, `rate` and `serial`.
void open_engine_basics(lua_State *L);

#endif
