#include "base/output.h"

#include "base/paths.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_NAMES_TRIED = 1000 };

static bool cannot_write(const char *path, int problem, LobError *error) {
    size_t length = strlen(path), shown = 180; // the cause must fit too
    return error_set(error, "cannot write %s%s: %s", length > shown ? "..." : "",
                     length > shown ? path + length - shown : path, strerror(problem));
}

/// Unlike realpath, this also follows a link to a file that is yet to be made. Returns an errno.
static int follow_links(const char *path, char target[OUTPUT_PATH_SIZE]) {
    if (snprintf(target, OUTPUT_PATH_SIZE, "%s", path) >= OUTPUT_PATH_SIZE) return ENAMETOOLONG;
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[OUTPUT_PATH_SIZE];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0) return 0;
        int kept = link[0] == '/' ? 0 : folder_length(target);
        if (kept + length >= OUTPUT_PATH_SIZE) return ENAMETOOLONG;
        memcpy(target + kept, link, length);
        target[kept + length] = '\0';
    }
    return ELOOP;
}

static int open_temporary(OutputFile *output) {
    for (int attempt = 0; attempt < MOST_NAMES_TRIED; attempt++) {
        snprintf(output->temporary, sizeof output->temporary, "%.*s.lob-%ld-%d", folder_length(output->target),
                 output->target, (long)getpid(), attempt);
        output->file = fopen(output->temporary, "wbx");
        if (output->file) return 0;
        if (errno != EEXIST) break;
    }
    return errno;
}

static int open_beside(OutputFile *output, const struct stat *existing) {
    if (existing && access(output->name, W_OK) != 0) return errno;
    int problem = follow_links(output->name, output->target);
    if (problem == 0) problem = open_temporary(output);
    if (problem == 0 && existing) {
        // Only a privileged user can hand a file to another; for anyone else this fails and the file is theirs.
        int ignored = fchown(fileno(output->file), existing->st_uid, existing->st_gid);
        (void)ignored;
        fchmod(fileno(output->file), existing->st_mode & 07777);
    }
    return problem;
}

bool output_open(OutputFile *output, const char *path, LobError *error) {
    *output = (OutputFile){.name = path};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && (errno != ENOENT || !path[0])) return cannot_write(path, errno, error);
    if (exists && !S_ISREG(status.st_mode)) {
        output->file = fopen(path, "wb");
        return output->file || cannot_write(path, errno, error);
    }
    int problem = open_beside(output, exists ? &status : NULL);
    return problem == 0 || cannot_write(path, problem, error);
}

bool output_commit(OutputFile *output, LobError *error) {
    bool beside = output->temporary[0] != '\0';
    bool whole = fflush(output->file) == 0 && !ferror(output->file) && (!beside || fsync(fileno(output->file)) == 0);
    int problem = whole ? 0 : errno ? errno : EIO;
    if (fclose(output->file) != 0 && problem == 0) problem = errno;
    output->file = NULL;
    if (beside && problem == 0 && rename(output->temporary, output->target) != 0) problem = errno;
    if (beside && problem != 0) unlink(output->temporary);
    return problem == 0 || cannot_write(output->name, problem, error);
}

void output_abandon(OutputFile *output) {
    if (!output->file) return;
    fclose(output->file);
    output->file = NULL;
    if (output->temporary[0]) unlink(output->temporary);
}

bool output_write(const char *path, const void *bytes, size_t size, LobError *error) {
    OutputFile output;
    if (!output_open(&output, path, error)) return false;
    fwrite(bytes, 1, size, output.file);
    return output_commit(&output, error);
}

bool output_check(const char *path, LobError *error) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) return true; // opening it would end its reader
    OutputFile output;
    bool writable = output_open(&output, path, error);
    output_abandon(&output);
    return writable;
}
