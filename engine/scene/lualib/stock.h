/// Replacing and calling the *stock* functions: those of Lua's own library.
#ifndef SCENE_LUALIB_STOCK_H
#define SCENE_LUALIB_STOCK_H

#include "scene/state/access.h"

/// Within a replacement, the stock function that it replaces.
#define STOCK lua_upvalueindex(1)

/// Replaces functions in the global table named `library`. Each gets the stock function as its upvalue.
void replace_library_functions(lua_State *L, const char *library, const luaL_Reg *functions);
/// `lua_call` with the guard held, for a stock function that uses malloc, stdio or a lock.
void call_held(lua_State *L, int arguments);
/// Calls STOCK with the whole stack as arguments and the guard held. Returns the number of results.
int call_stock(lua_State *L);

#endif
