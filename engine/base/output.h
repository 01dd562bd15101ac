/// Writes a file all at once: the bytes go to a hidden file beside it, which takes its place only when it is whole.
/// An existing file keeps its permissions, and a symbolic link stays a link. Devices and pipes are written directly.
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include <lob/base.h>

#include <stdio.h>

enum { OUTPUT_PATH_SIZE = 4096 };

typedef struct OutputFile {
    FILE *file;
    const char *name; ///< As given, for messages; the caller keeps it alive.
    char target[OUTPUT_PATH_SIZE], temporary[OUTPUT_PATH_SIZE + 64];
} OutputFile;

bool output_open(OutputFile *output, const char *path, LobError *error);
/// Closes the file and puts it in place. Any earlier write error on `file` shows here.
bool output_commit(OutputFile *output, LobError *error);
void output_abandon(OutputFile *output);

bool output_write(const char *path, const void *bytes, size_t size, LobError *error);
/// Whether `output_open` would succeed. Leaves nothing behind.
bool output_check(const char *path, LobError *error);

#endif
