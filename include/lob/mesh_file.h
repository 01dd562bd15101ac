/// Mesh files. The extension, in any letter case, names the format. The manual's mesh-files.md has the details.
#ifndef LOB_MESH_FILE_H
#define LOB_MESH_FILE_H

#include <lob/mesh.h>

LOB_BEGIN_API

#define LOB_MAX_MESH_FILE_MEGABYTES 1024

/// All of a file's faces as one welded mesh, with node transforms applied. Lines, points and materials are left out.
/// Reads OBJ, STL, PLY, OFF, glTF and GLB. The file's bytes and a glTF's JSON take memory from malloc.
/// Other formats, glTF 1.0 and Draco are left to Assimp, if liblob is built with it. That takes memory from malloc too,
/// is for one thread at a time, and may abort or never return if the file is damaged.
LobMesh *lob_mesh_load(const LobContext *context, const char *path, LobError *error);
/// OBJ, PLY and OFF keep polygons and exact positions. STL, glTF (with a .bin beside it) and GLB hold triangles in
/// single precision. An empty mesh is refused. On failure an existing file stays as it was.
bool lob_mesh_save(const LobMesh *mesh, const char *path, LobError *error);

LOB_END_API

#endif
