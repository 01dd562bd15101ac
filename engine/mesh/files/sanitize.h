/// Checks and normalises a mesh file before Assimp reads it. Assimp skips OBJ vertices that it cannot parse, which
/// shifts every later index. Given a truncated STL or PLY, it either accepts it as complete or never returns.
#ifndef MESH_FILES_SANITIZE_H
#define MESH_FILES_SANITIZE_H

#include <lob/base.h>

typedef struct FileBytes {
    const char *bytes;
    size_t length;
} FileBytes;

/// May point `contents` at a normalised copy. The caller sets `*copy` to NULL first, and frees it even after a failure.
/// False for a file that Assimp would misread.
bool sanitize_mesh_file(const char *path, FileBytes *contents, char **copy, LobError *error);

#endif
