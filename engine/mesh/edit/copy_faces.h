/// Copies a mesh's faces into a draft, for the operations that keep them.
#ifndef MESH_EDIT_COPY_FACES_H
#define MESH_EDIT_COPY_FACES_H

#include "mesh/draft.h"

/// `offset` is added to each vertex index. `normal_matrix` transforms the normals, and may be NULL.
/// `mirrored` reverses each face but keeps its first corner, so that a non-planar quad splits along the same diagonal.
void draft_copy_faces(MeshDraft *draft, const LobMeshData *data, uint32_t offset, const LobMatrix *normal_matrix,
                      bool mirrored);

#endif
