/// Mesh files, through Assimp, which holds numbers in single precision and takes its own memory from malloc.
/// The extension, in any letter case, names the format. In a liblob built without Assimp, both calls fail and say so.
#ifndef LOB_MESH_FILE_H
#define LOB_MESH_FILE_H

#include <lob/mesh.h>

LOB_BEGIN_API

#define LOB_MAX_MESH_FILE_MEGABYTES 1024

/// All of a file's faces as one welded mesh, with node transforms applied. Lines, points and materials are left out.
/// Reads OBJ, STL, PLY, glTF and GLB, and the other formats that Assimp knows. Call it from one thread at a time.
/// OBJ, STL and PLY are checked first. A damaged file of another kind can make Assimp abort or never return.
LobMesh *lob_mesh_load(const LobContext *context, const char *path, LobError *error);
/// OBJ and PLY keep polygons; STL, glTF (with a .bin beside it) and GLB hold triangles.
/// On failure an existing file stays as it was.
bool lob_mesh_save(const LobMesh *mesh, const char *path, LobError *error);

LOB_END_API

#endif
