/// Binds the bytecode reader for the Lua files in this folder.
#ifndef SCENE_RELOAD_BYTECODE_PROTOTYPES_H
#define SCENE_RELOAD_BYTECODE_PROTOTYPES_H

#include <lua.h>

/// Adds `prototypes`, `constants` and `instantiate` to the `engine` table.
void open_prototypes(lua_State *L);

#endif
