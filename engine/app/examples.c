#include "app/examples.h"

#include "app/app.h"

#include <stdio.h>
#include <unistd.h>

bool find_scene(const char *name, char path[MAX_PATH_LENGTH], LobError *error) {
    snprintf(path, MAX_PATH_LENGTH, "%s", name);
    if (access(path, F_OK) == 0) return true;
    snprintf(path, MAX_PATH_LENGTH, "%s/scripts/%s.lua", LOB_SOURCE_ROOT, name);
    return access(path, F_OK) == 0 || error_set(error, "there is no file or example named '%s'", name);
}
