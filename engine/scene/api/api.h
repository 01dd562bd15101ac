/// The Lua names that need a scene.
///
/// Every set-up runs in a *realm* of its own: fresh globals, library tables, modules, `lob` table and camera (see
/// realm.lua). The `lob` table that these functions fill is the template that each realm copies.
#ifndef SCENE_API_API_H
#define SCENE_API_API_H

#include "scene/state/access.h"

/// Each adds its names to the template, which is on top of the stack.
void open_config(lua_State *L);
void open_run(lua_State *L);
void open_traces(lua_State *L);
void open_input(lua_State *L);
void open_params(lua_State *L);
void open_camera(lua_State *L);
void open_mesh_files(lua_State *L);
void open_text_mesh(lua_State *L);
/// It adds only to the `engine` table.
void open_reflection(lua_State *L);

/// Sets the scene's config. Options given on the command line take precedence.
void set_config(Scene *scene, Config config);
/// Before a set-up: forgets the params that have been asked for, and copies in the newest overrides.
void prepare_params(lua_State *L);

#endif
