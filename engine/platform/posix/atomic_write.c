#include "platform/atomic_write.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_NAMES_TRIED = 1000 };

static bool fail(int problem) {
    errno = problem;
    return false;
}

static int length_to_last_slash(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/// Unlike realpath, this also follows a link to a file that does not exist yet.
static bool follow_links(const char *path, char target[MAX_PATH_LENGTH]) {
    if (snprintf(target, MAX_PATH_LENGTH, "%s", path) >= MAX_PATH_LENGTH) return fail(ENAMETOOLONG);
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[MAX_PATH_LENGTH];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0) return true;
        int kept = link[0] == '/' ? 0 : length_to_last_slash(target);
        if (kept + length >= MAX_PATH_LENGTH) return fail(ENAMETOOLONG);
        memcpy(target + kept, link, length);
        target[kept + length] = '\0';
    }
    return fail(ELOOP);
}

static FILE *open_temporary(AtomicWrite *write) {
    for (int attempt = 0; attempt < MAX_NAMES_TRIED; attempt++) {
        snprintf(write->temporary, sizeof write->temporary, "%.*s.lob-%ld-%d", length_to_last_slash(write->target),
                 write->target, (long)getpid(), attempt);
        FILE *stream = fopen(write->temporary, "wbx");
        if (stream || errno != EEXIST) return stream;
    }
    return NULL;
}

static void copy_permissions(FILE *stream, const struct stat *existing) {
    // Only a privileged user can give a file away. For anyone else this fails, and the file becomes theirs.
    int ignored = fchown(fileno(stream), existing->st_uid, existing->st_gid);
    (void)ignored;
    fchmod(fileno(stream), existing->st_mode & 07777);
}

FILE *atomic_write_open(AtomicWrite *write, const char *path) {
    write->temporary[0] = '\0';
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && (errno != ENOENT || !path[0])) return NULL;
    if (exists && !S_ISREG(status.st_mode)) return fopen(path, "wb");
    if ((exists && access(path, W_OK) != 0) || !follow_links(path, write->target)) return NULL;
    FILE *stream = open_temporary(write);
    if (stream && exists) copy_permissions(stream, &status);
    return stream;
}

bool atomic_write_commit(const AtomicWrite *write, FILE *stream) {
    bool renames = write->temporary[0] != '\0';
    bool complete = (renames ? stream_sync(stream) : fflush(stream) == 0) && !ferror(stream);
    int problem = complete ? 0 : errno ? errno : EIO;
    if (fclose(stream) != 0 && problem == 0) problem = errno;
    if (renames && problem == 0 && rename(write->temporary, write->target) != 0) problem = errno;
    if (renames && problem != 0) unlink(write->temporary);
    return problem == 0 || fail(problem);
}

void atomic_write_abandon(const AtomicWrite *write, FILE *stream) {
    fclose(stream);
    if (write->temporary[0]) unlink(write->temporary);
}
