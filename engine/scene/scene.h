/// Runs one scene: its set-up and its ticks. It keeps no history; a Session does.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "scene/state/state.h"

Scene *scene_create(SceneOptions options, LobError *error);
void scene_destroy(Scene *scene);

// When one of these fails, the heap is in no state to go on: restore a snapshot, or reset.

/// Back to an empty picture at tick 0, with no script.
void scene_reset(Scene *scene);
/// Resets, then runs the file's top level and `lob.init`.
bool scene_set_up(Scene *scene);
bool scene_tick(Scene *scene, const InputLog *log);
/// Runs this tick's `lob.draw` a second time, in place of the first.
bool scene_draw_again(Scene *scene);
/// Runs `body` under the guard, with `data` as a light userdata at index 1.
bool scene_call(Scene *scene, lua_CFunction body, void *data);

/// Puts the tick, input, generator, config and params as a set-up expects to find them.
void prepare_set_up(lua_State *L);

/// A path as the user knows it: without the scene's folder, if it starts with that.
const char *scene_relative_path(const Scene *scene, const char *path);

#endif
