/// Turns a stopped script into a Failure: file, line, message and the calls that led there.
#ifndef SCENE_STATE_FAILURE_H
#define SCENE_STATE_FAILURE_H

#include "scene/scene.h"

/// Reads the stack of `thread`, which may have been stopped anywhere, without changing the heap. A message that starts
/// with a script's file and line gives the place; otherwise the innermost script on the stack does.
void failure_describe(Scene *scene, lua_State *thread, const char *message, size_t length);

#endif
