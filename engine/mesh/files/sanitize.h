/// Makes mesh files as people save them fit for Assimp.
#ifndef MESH_FILES_SANITIZE_H
#define MESH_FILES_SANITIZE_H

#include <lob/base.h>

typedef struct FileBytes {
    const char *bytes;
    size_t length;
} FileBytes;

/// May point `contents` at a copy, which the caller frees through `copy`. False for a file that Assimp would misread.
bool sanitize_mesh_file(const char *path, FileBytes *contents, char **copy, LobError *error);

#endif
