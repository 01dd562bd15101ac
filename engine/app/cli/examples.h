/// The files that come with lob, found relative to the program: examples, definitions for editors, and the runtime of
/// web pages.
#ifndef APP_CLI_EXAMPLES_H
#define APP_CLI_EXAMPLES_H

#include "platform/files.h"

#include <lob/base.h>

/// The absolute path of the folder "examples", "definitions" or "web".
bool find_data(const char *name, char path[MAX_PATH_LENGTH], LobError *error);
/// The path of an example, by its name in any letter case, with or without `.lua`.
bool find_example(const char *name, char path[MAX_PATH_LENGTH], LobError *error);
/// A file's path as it is, or the path of the example of that name.
bool find_scene(const char *name, char path[MAX_PATH_LENGTH], LobError *error);

/// `lob examples`: each one's name, and the first sentence of its opening comment.
bool list_examples(LobError *error);
#endif
