/// Loading a mesh from bytes that the caller supplies.
#ifndef MESH_FILES_IMPORT_H
#define MESH_FILES_IMPORT_H

#include "base/file_contents.h"
#include "base/paths.h"

#include <lob/mesh_file.h>

/// `read` returns NULL when out of memory. The text must stay valid until the import returns.
typedef struct FileReader {
    const FileContents *(*read)(void *state, const char *path);
    void *state;
} FileReader;

/// Whether this format is sanitised before Assimp sees it. Files of other formats are trusted.
static inline bool mesh_import_sanitizes(const char *path) {
    return has_extension(path, ".obj") || has_extension(path, ".stl") || has_extension(path, ".ply");
}

/// Like `lob_mesh_load`, but `reader` supplies the file and any that it refers to, such as a glTF's buffers.
LobMesh *mesh_import(const LobContext *context, const char *path, FileReader reader, LobError *error);

#endif
