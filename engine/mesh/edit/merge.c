/// Joins several meshes into one.
#include "mesh/edit/copy_faces.h"

LobMesh *lob_mesh_merge(const LobContext *context, const LobMesh *const *meshes, size_t count, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft.may_be_empty = true;
    double triangles = 0;
    for (size_t i = 0; i < count; i++) triangles += (double)meshes[i]->data.triangle_count;
    for (size_t i = 0; i < count && draft_check_triangles(&draft, triangles); i++) {
        const LobMeshData *data = &meshes[i]->data;
        uint32_t offset = (uint32_t)draft.vertex_count;
        for (size_t j = 0; j < data->vertex_count; j++) draft_add_vertex(&draft, data->vertices[j]);
        draft_copy_faces(&draft, data, offset, NULL, false);
    }
    return draft_finish(&draft);
}
