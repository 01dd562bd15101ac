/// The finished mesh, as the engine sees it.
#ifndef MESH_MESH_H
#define MESH_MESH_H

#include <lob/mesh.h>

/// One block of `bytes`, with the arrays after this header.
struct LobMesh {
    LobMeshData data;
    const LobContext *context;
    size_t references, bytes;
    bool closed;   ///< An even number of faces meet at every edge.
    bool oriented; ///< As many run along each edge one way as the other.
};

/// A mesh like `counts`, with zeroed arrays of its own.
LobMesh *mesh_allocate(const LobContext *context, LobMeshData counts);
/// A copy that takes its memory from `context`, and shares nothing with `mesh`.
LobMesh *mesh_copy(const LobContext *context, const LobMesh *mesh, LobError *error);

/// Out of the front of a face. Its length is twice the area.
LobVec3 face_cross(const LobMeshData *data, uint32_t first, uint32_t count);

/// The corner after `corner` in a face, which points into `face_starts`.
static inline uint32_t next_corner(const uint32_t *face, uint32_t corner) {
    return corner + 1 < face[1] ? corner + 1 : face[0];
}

#endif
