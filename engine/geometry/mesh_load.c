/// Loading straight from the disk.
#include "geometry/mesh_import.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/// A list of the files read so far.
typedef struct Loaded {
    struct Loaded *next;
    char bytes[];
} Loaded;

static int read_whole(void *state, const char *path, FileBytes *file) {
    struct stat status;
    if (stat(path, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
    if (status.st_size > (off_t)LOB_MAX_MESH_FILE_MEGABYTES << 20) return EFBIG;
    Loaded **list = state, *loaded = malloc(sizeof *loaded + status.st_size);
    if (!loaded) return ENOMEM;
    loaded->next = *list;
    *list = loaded;
    FILE *stream = fopen(path, "rb");
    if (!stream) return errno;
    *file = (FileBytes){loaded->bytes, fread(loaded->bytes, 1, status.st_size, stream)};
    int problem = ferror(stream) ? errno : 0;
    fclose(stream);
    return problem;
}

LobMesh *lob_mesh_load(const LobContext *context, const char *path, LobError *error) {
    Loaded *list = NULL;
    LobMesh *mesh = mesh_import(context, path, (FileReader){read_whole, &list}, error);
    for (Loaded *next; list; list = next) {
        next = list->next;
        free(list);
    }
    return mesh;
}
