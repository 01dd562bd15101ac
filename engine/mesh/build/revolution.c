#include "mesh/build/revolution.h"

static LobVec3 rotate_about_y(LobVec2 v, LobVec2 phi) {
    return lob_vec3(-v.x * phi.x, v.y, v.x * phi.y);
}

GridPoint revolution_point(const void *data, int column, int row) {
    const Revolution *revolution = data;
    ProfilePoint point = revolution->profile(revolution->data, row);
    double u = (double)column / revolution->slices;
    LobVec2 phi = unit_circle_point(revolution->start +
                                    (u == 1 && revolution->length == 2 * LOB_PI ? 0 : u * revolution->length));
    return (GridPoint){rotate_about_y(point.position, phi), rotate_about_y(point.normal, phi), {u, point.v}};
}

void draft_add_revolution(MeshDraft *draft, ProfileFunction *profile, const void *data, int slices, int rows) {
    draft_add_grid(draft, slices, rows, revolution_point, &(Revolution){profile, data, slices, 0, 2 * LOB_PI});
}

ProfilePoint profile_from_array(const void *points, int row) {
    return ((const ProfilePoint *)points)[row];
}

MeshDraft start_round_draft(const LobContext *context, double radius, double height, int slices, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "radius", radius);
    draft_check_size(&draft, "height", height);
    draft_check_count(&draft, "slices", slices, 3);
    return draft;
}

LobVec2 profile_normal(LobVec2 a, LobVec2 b) {
    LobVec3 normal = lob_vec3_normalized(lob_vec3(b.y - a.y, a.x - b.x, 0));
    return lob_vec2(normal.x, normal.y);
}
