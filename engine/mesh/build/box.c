/// The box builder.
#include "mesh/build/rectangle.h"

static int segments_along(LobVec3 axis, const int segments[3]) {
    return segments[axis.x != 0 ? 0 : axis.y != 0 ? 1 : 2];
}

LobMesh *lob_mesh_box(const LobContext *context, LobVec3 size, const int segments[3], LobError *error) {
    // The directions of u and v on the sides that face +X, -X, +Y, -Y, +Z and -Z.
    static const LobVec3 sides[6][2] = {{{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}},
                                        {{1, 0, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}}};
    MeshDraft draft = draft_start(context, error);
    double triangles = 0;
    for (int axis = 0; axis < 3; axis++) {
        draft_check_size(&draft, "size", lob_vec3_component(size, axis));
        draft_check_count(&draft, "segments", segments[axis], 1);
        triangles += 4.0 * segments[axis] * segments[(axis + 1) % 3];
    }
    draft_check_triangles(&draft, triangles);
    for (int side = 0; side < 6; side++) {
        LobVec3 u = sides[side][0], v = sides[side][1], normal = lob_vec3_cross(u, v);
        draft_add_rectangle(&draft, (Rectangle){lob_vec3_scale(lob_vec3_mul(normal, size), 0.5), lob_vec3_mul(u, size),
                                                lob_vec3_mul(v, size), normal, segments_along(u, segments),
                                                segments_along(v, segments)});
    }
    return draft_finish(&draft);
}
