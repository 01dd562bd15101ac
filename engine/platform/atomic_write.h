/// Replaces a file all at once: the bytes go to a hidden file beside it, which is renamed over it when complete.
/// An existing file keeps its permissions, and a symbolic link stays a link. Devices and pipes are written directly.
#ifndef PLATFORM_ATOMIC_WRITE_H
#define PLATFORM_ATOMIC_WRITE_H

#include "platform/files.h"

typedef struct AtomicWrite {
    char target[MAX_PATH_LENGTH];
    char temporary[MAX_PATH_LENGTH + 64]; ///< Empty when the file is written directly.
} AtomicWrite;

/// The stream to write to; or NULL, with errno set. Pass it to one of the next two, which close it.
FILE *atomic_write_open(AtomicWrite *write, const char *path);
/// False, with errno set, if this or any earlier write to the stream failed. The old file then stays.
bool atomic_write_commit(const AtomicWrite *write, FILE *stream);
void atomic_write_abandon(const AtomicWrite *write, FILE *stream);

#endif
