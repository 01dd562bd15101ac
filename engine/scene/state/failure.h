/// A script's error as the user sees it: file, line, message and traceback.
#ifndef SCENE_STATE_FAILURE_H
#define SCENE_STATE_FAILURE_H

#include "platform/files.h"

#include <lua.h>

typedef struct Failure {
    char file[MAX_PATH_LENGTH];
    int line;     ///< 0 if there is none.
    bool is_stop; ///< The script raised no error of its own: it ran out of time or memory, or was interrupted.
    char message[1024];
    char source_line[256];
    char traceback[2048]; ///< The scripts' calls that led there, one a line. Every text here is valid UTF-8.
} Failure;

struct Scene;

/// Fills in the scene's `failure` from the stack of `thread`, without changing the heap. The file and line are those
/// that the message starts with, or else those of the innermost script.
void failure_describe(struct Scene *scene, lua_State *thread, const char *message, size_t length);
/// Fills in the file and the line, which are empty until then, and that line of the file's `text` unless it is NULL.
void failure_set_place(Failure *failure, const char *path, int line, const char *text);
/// Writes `file:line: message` and the traceback to stderr.
void failure_print(const Failure *failure);
/// Copies the line with that number, without its indentation.
void copy_source_line(char *buffer, size_t size, const char *text, int number);

#endif
