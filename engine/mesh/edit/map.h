/// New positions for a mesh's vertices. A scene may do that on every tick, so the result can share the mesh's faces,
/// and leave its normals until they are wanted.
#ifndef MESH_EDIT_MAP_H
#define MESH_EDIT_MAP_H

#include <lob/mesh.h>

/// Makes a *moved* mesh, whose corners are those of its `base`. Their normals are not its own.
LobMesh *mesh_moved(const LobContext *context, LobMesh *mesh, const LobVec3 *vertices, LobError *error);
/// As `lob_mesh_lerp`, with a moved mesh as the result.
LobMesh *mesh_moved_between(const LobContext *context, LobMesh *a, const LobMesh *b, double t, LobError *error);
/// The mesh itself; or if it is moved, a whole copy, which it keeps. NULL when out of memory.
LobMesh *mesh_with_normals(LobMesh *mesh);
/// As `lob_mesh_equal`, for meshes that may be moved. False when out of memory.
bool moved_meshes_equal(LobMesh *a, LobMesh *b);

#endif
