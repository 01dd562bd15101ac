/// A mesh, and where it is drawn.
#ifndef RENDER_PLACED_MESH_H
#define RENDER_PLACED_MESH_H

#include <lob/mesh.h>

typedef struct PlacedMesh {
    const LobMeshData *mesh;
    LobMatrix at;
    size_t triangle_count; ///< Only the mesh's first so many are filled.
} PlacedMesh;

static inline PlacedMesh placed_mesh(const LobMesh *mesh, LobMatrix at) {
    const LobMeshData *data = lob_mesh_data(mesh);
    return (PlacedMesh){data, at, data->triangle_count};
}

#endif
