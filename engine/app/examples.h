/// The files that come with lob, found relative to the program.
#ifndef APP_EXAMPLES_H
#define APP_EXAMPLES_H

#include "scene/scene.h"

/// A file's path as it is, or the path of the example of that name.
bool find_scene(const char *name, char path[MAX_PATH_LENGTH], LobError *error);

#endif
