/// The files that lob leaves to Assimp. A build without it has `no_assimp.c` in place of `assimp.c`.
#ifndef MESH_FILES_ASSIMP_H
#define MESH_FILES_ASSIMP_H

#include "mesh/files/io/input.h"

/// False if it is certain that Assimp reads no file with this extension, which may be empty.
bool assimp_may_know(const char *extension);
void assimp_read(MeshInput *input);

#endif
