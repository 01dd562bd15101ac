/// Brackets a call that may change any file, so that its changes are read afresh and do not count as saves.
#ifndef SCENE_LUALIB_FILE_CHANGES_H
#define SCENE_LUALIB_FILE_CHANGES_H

#include "scene/core/guard.h"
#include "scene/state/access.h"

typedef enum FileChanger { CHANGED_BY_CALL, CHANGED_BY_COMMAND } FileChanger;

static inline void begin_file_changes(lua_State *L) {
    guard_hold();
    sources_begin_changes(&scene_of(L)->sources);
    guard_release();
}

/// A command takes time, in which the user may save. So a change to the scene's own file is then taken as a save.
static inline void end_file_changes(lua_State *L, FileChanger changer) {
    Scene *scene = scene_of(L);
    guard_hold();
    if (changer == CHANGED_BY_COMMAND && scene->sources.log) scene->sources.log->has_run_command = true;
    sources_end_changes(&scene->sources, changer == CHANGED_BY_COMMAND ? scene->options.path : NULL);
    guard_release();
}

#endif
