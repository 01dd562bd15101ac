#include "geometry/staged_file.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 100 };

/// Beside the target, since a rename cannot leave its file system.
static int create_stage(StagedFile *file) {
    const char *slash = strrchr(file->target, '/');
    int folder = slash ? (int)(slash + 1 - file->target) : 0;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        if (snprintf(file->stage, PATH_MAX, "%.*s.lob-%ld-%d", folder, file->target, (long)getpid(), attempt) >=
            PATH_MAX)
            return ENAMETOOLONG;
        file->stream = fopen(file->stage, "wbx");
        if (file->stream) return 0;
        if (errno != EEXIST) break;
    }
    return errno;
}

int staged_open(StagedFile *file, const char *path) {
    *file = (StagedFile){0};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
    if (exists && (access(path, W_OK) != 0 || !realpath(path, file->target))) return errno;
    if (!exists && snprintf(file->target, PATH_MAX, "%s", path) >= PATH_MAX) return ENAMETOOLONG;
    int problem = create_stage(file);
    if (problem) file->stage[0] = '\0';
    else if (exists) fchmod(fileno(file->stream), status.st_mode & 0777); // some file systems have no permissions
    return problem;
}

int staged_close(StagedFile *file) {
    if (!file->stream) return 0;
    int problem = fflush(file->stream) != 0 || fsync(fileno(file->stream)) != 0 ? errno
                  : ferror(file->stream)                                        ? EIO
                                                                                : 0;
    if (fclose(file->stream) != 0 && !problem) problem = errno;
    file->stream = NULL;
    return problem;
}

int staged_finish(StagedFile *file, int problem) {
    if (!file->stage[0]) return problem;
    if (!problem && rename(file->stage, file->target) != 0) problem = errno;
    if (problem) remove(file->stage);
    return problem;
}
