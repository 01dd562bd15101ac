/// Turns a stopped script into a Failure: file, line, message and the calls that led there.
#ifndef SCENE_STATE_FAILURE_H
#define SCENE_STATE_FAILURE_H

#include "platform/files.h"

#include <lua.h>

typedef struct Failure {
    char file[MAX_PATH_LENGTH];
    int line; ///< 0 if there is none.
    char message[1024];
    char source_line[256];
    char traceback[2048]; ///< The scripts' calls that led there, one a line. Every text here is valid UTF-8.
} Failure;

struct Scene;

/// Reads the stack of `thread`, which may have been stopped anywhere, without changing the heap. A message that starts
/// with a script's file and line gives the place; otherwise the innermost script on the stack does.
void failure_describe(struct Scene *scene, lua_State *thread, const char *message, size_t length);
/// Writes `file:line: message` and the traceback to stderr.
void failure_print(const Failure *failure);

#endif
