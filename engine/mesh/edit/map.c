/// Gives a mesh new vertex positions: `lob_mesh_with_vertices`, which is `Mesh:map` in Lua.
#include "mesh/edit/copy_faces.h"

LobMesh *lob_mesh_with_vertices(const LobContext *context, const LobMesh *mesh, const LobVec3 *vertices,
                                LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft.keep_vertices = draft.smooth = true;
    for (size_t i = 0; i < mesh->data.vertex_count; i++) draft_add_vertex(&draft, vertices[i]);
    draft_copy_faces(&draft, &mesh->data, 0, NULL, false);
    return draft_finish(&draft);
}
