/// The plane builder.
#include "mesh/build/rectangle.h"

LobMesh *lob_mesh_plane(const LobContext *context, LobVec2 size, const int segments[2], LobVec3 normal,
                        LobError *error) {
    MeshDraft draft = draft_start(context, error);
    for (int axis = 0; axis < 2; axis++) {
        draft_check_size(&draft, "size", axis == 0 ? size.x : size.y);
        draft_check_count(&draft, "segments", segments[axis], 1);
    }
    if (lob_vec3_is_zero(normal) || !lob_vec3_is_finite(normal)) draft_fail(&draft, "'normal' must be a direction");
    LobQuat rotation = lob_quat_between(lob_vec3(0, 1, 0), normal);
    draft_add_rectangle(&draft, (Rectangle){{0},
                                            lob_quat_rotate(rotation, lob_vec3(size.x, 0, 0)),
                                            lob_quat_rotate(rotation, lob_vec3(0, 0, -size.y)),
                                            lob_vec3_normalized(normal),
                                            segments[0],
                                            segments[1]});
    return draft_finish(&draft);
}
