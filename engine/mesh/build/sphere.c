/// The UV sphere builder, and its texture mapping.
#include "base/elementary/real.h"
#include "mesh/build/revolution.h"

#include <float.h>

LobSphereMeshDef lob_sphere_mesh_default(void) {
    return (LobSphereMeshDef){
        .radius = 0.5, .slices = 16, .stacks = 8, .phi_length = 2 * LOB_PI, .theta_length = LOB_PI};
}

static ProfilePoint sphere_profile(const void *data, int row) {
    const LobSphereMeshDef *def = data;
    double v = (double)row / def->stacks;
    LobVec2 theta = unit_circle_point(def->theta_start + (1 - v) * def->theta_length), normal = {theta.y, theta.x};
    return (ProfilePoint){lob_vec2_scale(normal, def->radius), normal, v};
}

static void check_sphere(MeshDraft *draft, LobSphereMeshDef def) {
    const double slack = 1 + 4 * DBL_EPSILON;
    draft_check_size(draft, "radius", def.radius);
    if (!isfinite(def.phi_start)) draft_fail(draft, "'phi_start' must be finite");
    if (!(def.phi_length > 0 && def.phi_length <= 2 * LOB_PI * slack))
        draft_fail(draft, "'phi_length' must be above 0 and at most 2 pi, got %g", def.phi_length);
    if (!(def.theta_start >= 0 && def.theta_length > 0 && def.theta_start + def.theta_length <= LOB_PI * slack))
        draft_fail(draft, "theta must rise within 0 to pi, but 'theta_start' and 'theta_length' take it from %g to %g",
                   def.theta_start, def.theta_start + def.theta_length);
    draft_check_count(draft, "slices", def.slices, def.phi_length < 2 * LOB_PI ? 1 : 3);
    draft_check_count(draft, "stacks", def.stacks, def.theta_length < LOB_PI ? 1 : 2);
}

LobMesh *lob_mesh_sphere(const LobContext *context, LobSphereMeshDef def, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    check_sphere(&draft, def);
    Revolution revolution = {sphere_profile, &def, def.slices, fmod(def.phi_start, 2 * LOB_PI), def.phi_length};
    draft_add_grid(&draft, def.slices, def.stacks, revolution_point, &revolution);
    return draft_finish(&draft);
}

LobVec2 lob_sphere_uv(LobVec3 center, LobVec3 point) {
    LobVec3 direction = lob_vec3_sub(point, center);
    if (!lob_vec3_is_finite(direction))
        direction = lob_vec3_sub(lob_vec3_scale(point, 0.25), lob_vec3_scale(center, 0.25));
    direction = lob_vec3_normalized(direction);
    double across = real_hypot(direction.x, direction.z),
           u = across > 0 ? real_atan2(direction.z, -direction.x) / (2 * LOB_PI) : 0;
    u -= floor(u);
    return lob_vec2(u < 1 ? u : 0, 0.5 + real_atan2(direction.y, across) / LOB_PI);
}
