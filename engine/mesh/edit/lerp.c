/// A blend of two meshes with the same faces.
#include "mesh/edit/copy_faces.h"

#include <lob/modelling.h>

static void check_same_faces(MeshDraft *draft, const LobMeshData *a, const LobMeshData *b) {
    if (a->vertex_count != b->vertex_count || a->face_count != b->face_count)
        draft_fail(draft,
                   "the meshes must have the same faces, but one has %zu on %zu vertices, and the other %zu on %zu",
                   a->face_count, a->vertex_count, b->face_count, b->vertex_count);
    for (size_t face = 0; face < a->face_count && !draft->failed; face++) {
        bool is_same = a->face_starts[face + 1] == b->face_starts[face + 1];
        for (uint32_t i = a->face_starts[face]; is_same && i < a->face_starts[face + 1]; i++)
            is_same = a->corners[i].vertex == b->corners[i].vertex;
        if (!is_same) draft_fail(draft, "the meshes must have the same faces, but face %zu differs", face + 1);
    }
}

LobMesh *lob_mesh_lerp(const LobContext *context, const LobMesh *a, const LobMesh *b, double t, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft.keep_vertices = draft.smooth = true;
    check_same_faces(&draft, &a->data, &b->data);
    for (size_t i = 0; i < a->data.vertex_count && !draft.failed; i++)
        draft_add_vertex(&draft, lob_vec3_lerp(a->data.vertices[i], b->data.vertices[i], t));
    draft_copy_faces(&draft, &a->data, 0, NULL, false);
    return draft_finish(&draft);
}
