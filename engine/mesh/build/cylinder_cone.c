/// The cylinder and cone builders. A cone is a cylinder whose top radius is zero.
#include "mesh/build/revolution.h"

static LobMesh *build_tapered_cylinder(const LobContext *context, double radius, double top_radius, double height,
                                       int slices, LobError *error) {
    MeshDraft draft = start_round_draft(context, radius, height, slices, error);
    draft_check_corners(&draft, (size_t)slices);
    LobVec2 bottom = {radius, -height / 2}, top = {top_radius, height / 2}, normal = profile_normal(bottom, top);
    Revolution revolution = {profile_from_array, (ProfilePoint[]){{bottom, normal, 0}, {top, normal, 1}}, slices, 0,
                             2 * LOB_PI};
    draft_add_grid(&draft, slices, 1, revolution_point, &revolution);
    if (top_radius > 0) draft_add_cap(&draft, slices, 1, revolution_point, &revolution);
    draft_add_cap(&draft, slices, 0, revolution_point, &revolution);
    return draft_finish(&draft);
}

LobMesh *lob_mesh_cylinder(const LobContext *context, double radius, double height, int slices, LobError *error) {
    return build_tapered_cylinder(context, radius, radius, height, slices, error);
}

LobMesh *lob_mesh_cone(const LobContext *context, double radius, double height, int slices, LobError *error) {
    return build_tapered_cylinder(context, radius, 0, height, slices, error);
}
