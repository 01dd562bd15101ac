/// A file written under another name and then renamed, so that the old one stays whole until the new one is.
#ifndef GEOMETRY_STAGED_FILE_H
#define GEOMETRY_STAGED_FILE_H

#include <limits.h>
#include <stdio.h>

typedef struct StagedFile {
    FILE *stream;
    char target[PATH_MAX], stage[PATH_MAX];
} StagedFile;

// Each returns 0 or an errno.

/// An existing file keeps its permissions, and a symbolic link to it stays a link.
int staged_open(StagedFile *file, const char *path);
/// Gets all that was written onto the disk.
int staged_close(StagedFile *file);
/// Ends every opening, a failed one too. Puts the closed file in place if `problem` is 0, or else throws it away.
int staged_finish(StagedFile *file, int problem);

#endif
