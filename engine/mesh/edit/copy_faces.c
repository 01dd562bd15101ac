#include "mesh/edit/copy_faces.h"

void draft_copy_faces(MeshDraft *draft, const LobMeshData *data, uint32_t offset, const LobMatrix *normal_matrix,
                      bool mirrored) {
    draft->may_be_empty = true;
    for (const uint32_t *face = data->face_starts; face < data->face_starts + data->face_count; face++) {
        for (uint32_t i = face[0]; i < face[1]; i++) {
            LobCorner corner = data->corners[mirrored && i > face[0] ? face[0] + face[1] - i : i];
            corner.vertex += offset;
            if (normal_matrix) corner.normal = lob_vec3_normalized(lob_mat4_direction(normal_matrix, corner.normal));
            draft_add_corner(draft, corner);
        }
        draft_close_face(draft);
    }
}
