/// A *converted* model: a finished mesh, bit for bit, which stands in a web page for a file that needs Assimp. It keeps
/// that file's name, and is known by its first bytes. docs/mesh-files.md gives the layout.
#ifndef MESH_FILES_CONVERTED_H
#define MESH_FILES_CONVERTED_H

#include "mesh/files/io/input.h"

bool is_converted_model(FileBytes contents);
void converted_read(MeshInput *input);
/// The file's contents, with no hash; `free` them. NULL if memory is short.
FileContents *converted_contents(const LobMeshData *data);

#endif
