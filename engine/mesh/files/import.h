/// Loading a mesh from bytes that the caller supplies.
#ifndef MESH_FILES_IMPORT_H
#define MESH_FILES_IMPORT_H

#include "mesh/files/io/input.h"

#include <lob/mesh_file.h>

/// Like `lob_mesh_load`, but `reader` supplies the file and any that it refers to, such as a glTF's buffers.
LobMesh *mesh_import(const LobContext *context, const char *path, FileReader reader, LobError *error);
/// Whether a file with this name may need more than its own bytes to load: other files, or Assimp.
bool mesh_import_may_need_more(const char *path);

#endif
