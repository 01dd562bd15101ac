/// For the Lua services that need a scene.
///
/// Every set-up runs in a *realm* of its own: fresh globals, library tables, modules, `lob` table and camera (see
/// realm.lua). The `lob` table that services add to is the model that each realm copies.
#ifndef SCENE_STATE_SERVICES_H
#define SCENE_STATE_SERVICES_H

#include "bind/math/values.h"
#include "scene/scene.h"

static inline Scene *scene_of(lua_State *L) {
    return *(Scene **)lua_getextraspace(L);
}

static inline SceneState *state_of(lua_State *L) {
    return scene_of(L)->state;
}

/// Lua 5.4.4, as Debian 12 patches it, goes on using a stack that has moved during a `__concat` metamethod. On that
/// release this gives a new coroutine so many slots, which the collector leaves it, so that its stack need not move.
static inline void reserve_stack(lua_State *thread, int slots) {
    if (LUA_VERSION_RELEASE_NUM == 50404) lua_checkstack(thread, slots);
}

/// The place of a table, function, userdata or coroutine in the order of creation; 0 for anything else.
uint64_t serial_of(lua_State *L, int index);
/// Asks the host to end, with the status at argument 1, unless the scene is muted.
void request_quit(lua_State *L);
/// Keeps the value alive for as long as the draw list that points to it.
void hold_for_picture(lua_State *L, int index);
/// Pushes the table whose keys those values are. Each picture has a new one.
void push_held_for_picture(lua_State *L);
/// Checks a file name, and pushes and returns its path: beside the scene, unless it is absolute.
const char *check_path(lua_State *L, int index);
/// Reads and watches a file, and notes its hash in the realm's `files`. Raises, with the cause, if it cannot be read.
const Text *read_source(lua_State *L, const char *path);

/// Pushes the value of one of the engine's Lua files, named without `.lua`. Each runs once, and gets one argument: the
/// `engine` table of private C functions, whose `require` is this function.
void push_engine_module(lua_State *L, const char *name);
/// Adds private functions to that table.
void add_engine_functions(lua_State *L, const luaL_Reg *functions);
/// Pops a value into that table.
void set_engine_field(lua_State *L, const char *name);

/// Each adds its names to the model `lob` table, which is on top of the stack.
void open_scene_services(lua_State *L);
void open_input(lua_State *L);
void open_params(lua_State *L);
void open_camera(lua_State *L);
void open_drawing(lua_State *L);
void open_loading(lua_State *L);
void open_mesh_files(lua_State *L);

/// Replaces the parts of Lua's library that differ from run to run, or that reach outside the heap.
void open_standard_library(lua_State *L);
void open_ordered_tables(lua_State *L);
void open_io(lua_State *L);
/// `lua_call`, with the guard held, for a function of Lua's own library that uses malloc, stdio or a lock.
void call_held(lua_State *L, int arguments);

/// Puts the config, params, input, tick and generator as a set-up expects to find them.
void prepare_set_up(lua_State *L);
void prepare_params(lua_State *L);

#endif
