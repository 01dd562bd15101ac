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

typedef struct Sweep {
    ProfileFunction *profile;
    const void *data;
    int slices;
    double start, length;
} Sweep;

static LobVec3 turned(LobVec2 v, LobVec2 phi) {
    return lob_vec3(-v.x * phi.x, v.y, v.x * phi.y);
}

static GridPoint sweep_point(const void *data, int column, int row) {
    const Sweep *sweep = data;
    ProfilePoint point = sweep->profile(sweep->data, row);
    double u = (double)column / sweep->slices;
    LobVec2 phi = on_circle(sweep->start + (u == 1 && sweep->length == 2 * LOB_PI ? 0 : u * sweep->length));
    return (GridPoint){turned(point.position, phi), turned(point.normal, phi), {u, point.v}};
}

static void revolve(MeshDraft *draft, ProfileFunction *profile, const void *data, int slices, int rows) {
    draft_grid(draft, slices, rows, sweep_point, &(Sweep){profile, data, slices, 0, 2 * LOB_PI});
}

static ProfilePoint listed_profile(const void *points, int row) {
    return ((const ProfilePoint *)points)[row];
}

LobSphereMeshDef lob_sphere_mesh_default(void) {
    return (LobSphereMeshDef){
        .radius = 0.5, .slices = 16, .stacks = 8, .phi_length = 2 * LOB_PI, .theta_length = LOB_PI};
}

static ProfilePoint sphere_profile(const void *data, int row) {
    const LobSphereMeshDef *def = data;
    double v = (double)row / def->stacks;
    LobVec2 theta = on_circle(def->theta_start + (1 - v) * def->theta_length), normal = {theta.y, theta.x};
    return (ProfilePoint){lob_vec2_scale(normal, def->radius), normal, v};
}

static void check_sphere(MeshDraft *draft, LobSphereMeshDef def) {
    const double slack = 1 + 4 * DBL_EPSILON;
    draft_check_size(draft, "radius", def.radius);
    if (!isfinite(def.phi_start)) draft_refuse(draft, "'phi_start' must be finite");
    if (!(def.phi_length > 0 && def.phi_length <= 2 * LOB_PI * slack))
        draft_refuse(draft, "'phi_length' must be above 0 and at most 2 pi, got %g", def.phi_length);
    if (!(def.theta_start >= 0 && def.theta_length > 0 && def.theta_start + def.theta_length <= LOB_PI * slack))
        draft_refuse(draft,
                     "theta must rise within 0 to pi, but 'theta_start' and 'theta_length' take it from %g to %g",
                     def.theta_start, def.theta_start + def.theta_length);
    draft_check_count(draft, "slices", def.slices, def.phi_length < 2 * LOB_PI ? 1 : 3);
    draft_check_count(draft, "stacks", def.stacks, def.theta_length < LOB_PI ? 1 : 2);
}

LobMesh *lob_mesh_sphere(const LobContext *context, LobSphereMeshDef def, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    check_sphere(&draft, def);
    Sweep sweep = {sphere_profile, &def, def.slices, fmod(def.phi_start, 2 * LOB_PI), def.phi_length};
    draft_grid(&draft, def.slices, def.stacks, sweep_point, &sweep);
    return draft_finish(&draft);
}

LobVec2 lob_sphere_uv(LobVec3 center, LobVec3 point) {
    LobVec3 way = lob_vec3_sub(point, center);
    if (!lob_vec3_is_finite(way)) way = lob_vec3_sub(lob_vec3_scale(point, 0.25), lob_vec3_scale(center, 0.25));
    way = lob_vec3_normalized(way);
    double across = hypot(way.x, way.z), u = across > 0 ? atan2(way.z, -way.x) / (2 * LOB_PI) : 0;
    u -= floor(u);
    return lob_vec2(u < 1 ? u : 0, 0.5 + atan2(way.y, across) / LOB_PI);
}

static MeshDraft start_round(const LobContext *context, double radius, double height, int slices, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "radius", radius);
    draft_check_size(&draft, "height", height);
    draft_check_count(&draft, "slices", slices, 3);
    return draft;
}

/// At right angles to the way from `a` to `b`, on its right.
static LobVec2 side_normal(LobVec2 a, LobVec2 b) {
    LobVec3 normal = lob_vec3_normalized(lob_vec3(b.y - a.y, a.x - b.x, 0));
    return lob_vec2(normal.x, normal.y);
}

static LobMesh *tapered(const LobContext *context, double radius, double top_radius, double height, int slices,
                        LobError *error) {
    MeshDraft draft = start_round(context, radius, height, slices, error);
    draft_check_corners(&draft, (size_t)slices);
    LobVec2 bottom = {radius, -height / 2}, top = {top_radius, height / 2}, normal = side_normal(bottom, top);
    Sweep sweep = {listed_profile, (ProfilePoint[]){{bottom, normal, 0}, {top, normal, 1}}, slices, 0, 2 * LOB_PI};
    draft_grid(&draft, slices, 1, sweep_point, &sweep);
    if (top_radius > 0) draft_cap(&draft, slices, 1, sweep_point, &sweep);
    draft_cap(&draft, slices, 0, sweep_point, &sweep);
    return draft_finish(&draft);
}

LobMesh *lob_mesh_cylinder(const LobContext *context, double radius, double height, int slices, LobError *error) {
    return tapered(context, radius, radius, height, slices, error);
}

LobMesh *lob_mesh_cone(const LobContext *context, double radius, double height, int slices, LobError *error) {
    return tapered(context, radius, 0, height, slices, error);
}

typedef struct Capsule {
    double radius, straight;
    int cap_rows;
} Capsule;

static ProfilePoint capsule_profile(const void *data, int row) {
    const Capsule *capsule = data;
    bool upper = row > capsule->cap_rows;
    double quarters = (double)(row - upper) / capsule->cap_rows, quarter_length = capsule->radius * LOB_PI / 2;
    LobVec2 normal = on_circle((quarters - 1) * LOB_PI / 2), position = lob_vec2_scale(normal, capsule->radius);
    position.y += capsule->straight * (upper - 0.5);
    return (ProfilePoint){position, normal,
                          (quarters * quarter_length + upper * capsule->straight) /
                              (2 * quarter_length + capsule->straight)};
}

LobMesh *lob_mesh_capsule(const LobContext *context, double radius, double height, int slices, LobError *error) {
    MeshDraft draft = start_round(context, radius, height, slices, error);
    if (height < 2 * radius)
        draft_refuse(&draft, "'height' includes the caps, so it must be at least %g, twice the radius; got %g",
                     2 * radius, height);
    Capsule capsule = {radius, height - 2 * radius, slices / 4 + (slices % 4 != 0)};
    revolve(&draft, capsule_profile, &capsule, slices, 2 * capsule.cap_rows + 1);
    return draft_finish(&draft);
}

typedef struct Torus {
    double radius, tube;
    int stacks;
} Torus;

static ProfilePoint torus_profile(const void *data, int row) {
    const Torus *torus = data;
    LobVec2 normal = on_circle(2 * LOB_PI * (row % torus->stacks) / torus->stacks);
    return (ProfilePoint){
        {torus->radius + torus->tube * normal.x, torus->tube * normal.y}, normal, (double)row / torus->stacks};
}

LobMesh *lob_mesh_torus(const LobContext *context, double radius, double tube, int slices, int stacks,
                        LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "radius", radius);
    draft_check_size(&draft, "tube", tube);
    if (tube >= radius) draft_refuse(&draft, "'tube' must be less than the radius, %g; got %g", radius, tube);
    draft_check_count(&draft, "slices", slices, 3);
    draft_check_count(&draft, "stacks", stacks, 3);
    revolve(&draft, torus_profile, &(Torus){radius, tube, stacks}, slices, stacks);
    return draft_finish(&draft);
}

/// Whether the profile, closed along the axis, runs clockwise, and so has to be walked backward.
static bool runs_clockwise(const LobVec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 1; i < count; i++) area += (points[i - 1].x + points[i].x) * (points[i].y - points[i - 1].y);
    return area < 0;
}

/// Gives the two sides that meet at a point one normal, unless they make a crease. Returns whether it did.
static bool blend(ProfilePoint *a, ProfilePoint *b) {
    if (lob_vec2_dot(a->normal, b->normal) < CREASE_COSINE) return false;
    LobVec2 sum = lob_vec2_add(a->normal, b->normal);
    a->normal = b->normal = lob_vec2_scale(sum, 1 / hypot(sum.x, sum.y));
    return true;
}

/// A crease is two rows in one place, and welding drops the faces between them. Returns the number of points.
static size_t trace_profile(const LobVec2 *points, size_t count, ProfilePoint *profile) {
    bool backward = runs_clockwise(points, count);
    size_t made = 0;
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        LobVec2 a = points[backward ? count - i : i - 1], b = points[backward ? count - 1 - i : i];
        if (a.x == b.x && a.y == b.y) continue;
        ProfilePoint start = {a, side_normal(a, b), length};
        length += hypot(b.x - a.x, b.y - a.y);
        ProfilePoint end = {b, start.normal, length};
        if (made == 0 || !blend(&profile[made - 1], &start)) profile[made++] = start;
        profile[made++] = end;
    }
    if (made > 0 && points->x == points[count - 1].x && points->y == points[count - 1].y)
        blend(profile, &profile[made - 1]);
    for (size_t i = 0; i < made; i++) profile[i].v /= length;
    return made;
}

static void check_profile(MeshDraft *draft, const LobVec2 *points, size_t count) {
    double widest = 0;
    for (size_t i = 0; i < count; i++) widest = fmax(widest, points[i].x);
    for (size_t i = 0; i < count; i++)
        if (points[i].x < -widest * 1e-14) // the sine of a half turn may come out just below zero
            draft_refuse(draft, "x is the distance from the axis, but point %zu has x = %g", i + 1, points[i].x);
}

LobMesh *lob_mesh_lathe(const LobContext *context, const LobVec2 *points, size_t count, int slices, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_count(&draft, "slices", slices, 3);
    if (!draft_expect(&draft, 2.0 * slices * ((double)count - 1))) return draft_finish(&draft);
    check_profile(&draft, points, count);
    ProfilePoint *profile = memory_take(&draft.scratch, 2 * count, sizeof *profile);
    size_t made = draft_had_memory(&draft, profile) ? trace_profile(points, count, profile) : 0;
    if (made > 0) revolve(&draft, listed_profile, profile, slices, (int)made - 1);
    memory_give(&draft.scratch, profile, 2 * count, sizeof *profile);
    return draft_finish(&draft);
}
