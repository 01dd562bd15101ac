/// `lob new`: a scene, and the settings that give it completion in an editor. No file is ever replaced.
#ifndef APP_CLI_NEW_SCENE_H
#define APP_CLI_NEW_SCENE_H

#include <lob/base.h>

/// Copies the named example, or the starter scene if `example` is NULL.
bool new_scene(const char *path, const char *example, LobError *error);

#endif
