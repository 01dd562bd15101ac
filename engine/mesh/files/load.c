/// Loads a mesh from files on disk.
#include "mesh/files/import.h"

#include "base/context.h"

#include <stdlib.h>

_Static_assert(LOB_MAX_MESH_FILE_MEGABYTES == MAX_FILE_MEGABYTES, "mesh files are read as any other");

/// The files read so far.
typedef struct LoadedFiles {
    FileContents **items;
    size_t count, capacity;
} LoadedFiles;

static const FileContents *read_and_keep(void *state, const char *path) {
    LoadedFiles *files = state;
    if (!memory_reserve(NULL, &files->items, &files->capacity, files->count + 1, sizeof(FileContents *))) return NULL;
    return files->items[files->count++] = file_contents_read(path);
}

LobMesh *lob_mesh_load(const LobContext *context, const char *path, LobError *error) {
    LoadedFiles files = {0};
    LobMesh *mesh = mesh_import(context, path, (FileReader){read_and_keep, &files}, error);
    for (size_t i = 0; i < files.count; i++) free(files.items[i]);
    free((void *)files.items);
    return mesh;
}
