#include "base/output.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>

/// A long path loses its start, so that the cause fits in the message.
static bool cannot_write(const char *path, LobError *error) {
    size_t length = strlen(path), shown = 180;
    return error_set(error, "cannot write %s%s: %s", length > shown ? "..." : "",
                     length > shown ? path + length - shown : path, strerror(errno));
}

bool output_open(OutputFile *output, const char *path, LobError *error) {
    output->name = path;
    output->file = atomic_write_open(&output->write, path);
    return output->file || cannot_write(path, error);
}

bool output_commit(OutputFile *output, LobError *error) {
    bool committed = atomic_write_commit(&output->write, output->file);
    output->file = NULL;
    return committed || cannot_write(output->name, error);
}

void output_abandon(OutputFile *output) {
    if (output->file) atomic_write_abandon(&output->write, output->file);
    output->file = NULL;
}

bool output_write(const char *path, const void *bytes, size_t size, LobError *error) {
    OutputFile output;
    if (!output_open(&output, path, error)) return false;
    fwrite(bytes, 1, size, output.file);
    return output_commit(&output, error);
}

bool output_check(const char *path, LobError *error) {
    if (file_status(path).kind == FILE_PIPE) return true; // opening and closing it would end its reader
    OutputFile output;
    bool writable = output_open(&output, path, error);
    output_abandon(&output);
    return writable;
}
