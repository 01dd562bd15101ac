/// Loading a mesh from bytes that the caller supplies.
#ifndef GEOMETRY_MESH_IMPORT_H
#define GEOMETRY_MESH_IMPORT_H

#include "base/paths.h"

#include <lob/mesh_file.h>

typedef struct FileBytes {
    const char *bytes;
    size_t length;
} FileBytes;

/// `read` returns 0 or an errno, which is ENOTSUP for a pipe or a device.
/// The bytes stay valid until the import returns.
typedef struct FileReader {
    int (*read)(void *state, const char *path, FileBytes *file);
    void *state;
} FileReader;

/// Whether a file of this name is checked before Assimp sees it. Any other kind is taken on trust.
static inline bool mesh_import_checks(const char *path) {
    return has_extension(path, ".obj") || has_extension(path, ".stl") || has_extension(path, ".ply");
}

/// As `lob_mesh_load`. The reader is asked for the file, and for any that it refers to, such as a glTF's buffers.
LobMesh *mesh_import(const LobContext *context, const char *path, FileReader reader, LobError *error);

#endif
