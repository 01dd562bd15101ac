/// Meshes made by turning a profile about Y.
#include "base/context.h"
#include "mesh/draft.h"

#include <float.h>

/// A lathe's profile keeps a sharp edge where it turns by more than the angle with this cosine.
static const double CREASE_COSINE = 0.8;

/// `position` and `normal` are (away from the axis, up). The outside is on the right as rows go on.
typedef struct ProfilePoint {
    LobVec2 position, normal;
    double v;
} ProfilePoint;

typedef ProfilePoint ProfileFunction(const void *data, int row);

typedef struct Revolution {
    ProfileFunction *profile;
    const void *data;
    int slices;
    double start, length;
} Revolution;

static LobVec3 rotate_about_y(LobVec2 v, LobVec2 phi) {
    return lob_vec3(-v.x * phi.x, v.y, v.x * phi.y);
}

static GridPoint revolution_point(const void *data, int column, int row) {
    const Revolution *revolution = data;
    ProfilePoint point = revolution->profile(revolution->data, row);
    double u = (double)column / revolution->slices;
    LobVec2 phi = unit_circle_point(revolution->start +
                                    (u == 1 && revolution->length == 2 * LOB_PI ? 0 : u * revolution->length));
    return (GridPoint){rotate_about_y(point.position, phi), rotate_about_y(point.normal, phi), {u, point.v}};
}

static void draft_add_revolution(MeshDraft *draft, ProfileFunction *profile, const void *data, int slices, int rows) {
    draft_add_grid(draft, slices, rows, revolution_point, &(Revolution){profile, data, slices, 0, 2 * LOB_PI});
}

static ProfilePoint profile_from_array(const void *points, int row) {
    return ((const ProfilePoint *)points)[row];
}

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
    double across = hypot(direction.x, direction.z),
           u = across > 0 ? atan2(direction.z, -direction.x) / (2 * LOB_PI) : 0;
    u -= floor(u);
    return lob_vec2(u < 1 ? u : 0, 0.5 + atan2(direction.y, across) / LOB_PI);
}

static MeshDraft start_round_draft(const LobContext *context, double radius, double height, int slices,
                                   LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "radius", radius);
    draft_check_size(&draft, "height", height);
    draft_check_count(&draft, "slices", slices, 3);
    return draft;
}

/// At right angles to the way from `a` to `b`, on its right.
static LobVec2 profile_normal(LobVec2 a, LobVec2 b) {
    LobVec3 normal = lob_vec3_normalized(lob_vec3(b.y - a.y, a.x - b.x, 0));
    return lob_vec2(normal.x, normal.y);
}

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

typedef struct Capsule {
    double radius, cylinder_height;
    int cap_rows;
} Capsule;

static ProfilePoint capsule_profile(const void *data, int row) {
    const Capsule *capsule = data;
    bool upper = row > capsule->cap_rows;
    double quarters = (double)(row - upper) / capsule->cap_rows, quarter_length = capsule->radius * LOB_PI / 2;
    LobVec2 normal = unit_circle_point((quarters - 1) * LOB_PI / 2), position = lob_vec2_scale(normal, capsule->radius);
    position.y += capsule->cylinder_height * (upper - 0.5);
    return (ProfilePoint){position, normal,
                          (quarters * quarter_length + upper * capsule->cylinder_height) /
                              (2 * quarter_length + capsule->cylinder_height)};
}

LobMesh *lob_mesh_capsule(const LobContext *context, double radius, double height, int slices, LobError *error) {
    MeshDraft draft = start_round_draft(context, radius, height, slices, error);
    if (height < 2 * radius)
        draft_fail(&draft, "'height' includes the caps, so it must be at least %g, twice the radius; got %g",
                   2 * radius, height);
    Capsule capsule = {radius, height - 2 * radius, slices / 4 + (slices % 4 != 0)};
    draft_add_revolution(&draft, capsule_profile, &capsule, slices, 2 * capsule.cap_rows + 1);
    return draft_finish(&draft);
}

typedef struct Torus {
    double radius, tube;
    int stacks;
} Torus;

static ProfilePoint torus_profile(const void *data, int row) {
    const Torus *torus = data;
    LobVec2 normal = unit_circle_point(2 * LOB_PI * (row % torus->stacks) / torus->stacks);
    return (ProfilePoint){
        {torus->radius + torus->tube * normal.x, torus->tube * normal.y}, normal, (double)row / torus->stacks};
}

LobMesh *lob_mesh_torus(const LobContext *context, double radius, double tube, int slices, int stacks,
                        LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "radius", radius);
    draft_check_size(&draft, "tube", tube);
    if (tube >= radius) draft_fail(&draft, "'tube' must be less than the radius, %g; got %g", radius, tube);
    draft_check_count(&draft, "slices", slices, 3);
    draft_check_count(&draft, "stacks", stacks, 3);
    draft_add_revolution(&draft, torus_profile, &(Torus){radius, tube, stacks}, slices, stacks);
    return draft_finish(&draft);
}

/// Whether the profile, closed along the axis, runs clockwise, and so has to be walked backward.
static bool runs_clockwise(const LobVec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 1; i < count; i++) area += (points[i - 1].x + points[i].x) * (points[i].y - points[i - 1].y);
    return area < 0;
}

/// Gives the two sides that meet at a point one normal, unless they make a crease. Returns whether it did.
static bool smooth_joint(ProfilePoint *a, ProfilePoint *b) {
    if (lob_vec2_dot(a->normal, b->normal) < CREASE_COSINE) return false;
    LobVec2 sum = lob_vec2_add(a->normal, b->normal);
    a->normal = b->normal = lob_vec2_scale(sum, 1 / hypot(sum.x, sum.y));
    return true;
}

/// A crease is two rows in one place, and welding drops the faces between them. Returns the number of points.
static size_t build_profile(const LobVec2 *points, size_t count, ProfilePoint *profile) {
    bool backward = runs_clockwise(points, count);
    size_t profile_count = 0;
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        LobVec2 a = points[backward ? count - i : i - 1], b = points[backward ? count - 1 - i : i];
        if (a.x == b.x && a.y == b.y) continue;
        ProfilePoint start = {a, profile_normal(a, b), length};
        length += hypot(b.x - a.x, b.y - a.y);
        ProfilePoint end = {b, start.normal, length};
        if (profile_count == 0 || !smooth_joint(&profile[profile_count - 1], &start)) profile[profile_count++] = start;
        profile[profile_count++] = end;
    }
    if (profile_count > 0 && points->x == points[count - 1].x && points->y == points[count - 1].y)
        smooth_joint(profile, &profile[profile_count - 1]);
    for (size_t i = 0; i < profile_count; i++) profile[i].v /= length;
    return profile_count;
}

static void check_profile(MeshDraft *draft, const LobVec2 *points, size_t count) {
    double widest = 0;
    for (size_t i = 0; i < count; i++) widest = fmax(widest, points[i].x);
    for (size_t i = 0; i < count; i++)
        if (points[i].x < -widest * 1e-14) // the sine of a half turn may come out just below zero
            draft_fail(draft, "x is the distance from the axis, but point %zu has x = %g", i + 1, points[i].x);
}

LobMesh *lob_mesh_lathe(const LobContext *context, const LobVec2 *points, size_t count, int slices, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_count(&draft, "slices", slices, 3);
    if (!draft_check_triangles(&draft, 2.0 * slices * ((double)count - 1))) return draft_finish(&draft);
    check_profile(&draft, points, count);
    ProfilePoint *profile = memory_take(&draft.scratch, 2 * count, sizeof *profile);
    size_t profile_count = draft_check_memory(&draft, profile) ? build_profile(points, count, profile) : 0;
    if (profile_count > 0) draft_add_revolution(&draft, profile_from_array, profile, slices, (int)profile_count - 1);
    memory_give(&draft.scratch, profile, 2 * count, sizeof *profile);
    return draft_finish(&draft);
}
