/// Loading a mesh from bytes that the caller supplies.
#ifndef GEOMETRY_MESH_IMPORT_H
#define GEOMETRY_MESH_IMPORT_H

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

/// As `lob_mesh_load`. The reader is asked for the file, and for any that it refers to, such as a glTF's buffers.
LobMesh *mesh_import(const LobContext *context, const char *path, FileReader reader, LobError *error);

#endif
