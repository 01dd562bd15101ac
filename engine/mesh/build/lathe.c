/// The lathe builder: a surface of revolution from the caller's profile.
#include "base/context.h"
#include "base/elementary/real.h"
#include "mesh/build/revolution.h"

/// A joint of the profile is a sharp crease if the cosine of its bend is below this: about 37 degrees.
static const double CREASE_COSINE = 0.8;
/// How far x may be below zero, relative to the largest x. The sine of a half turn can round to just below zero.
static const double AXIS_TOLERANCE = 1e-14;
/// An angle this near 2 pi is a whole turn.
static const double WHOLE_TURN_TOLERANCE = 1e-9;

/// Whether the profile, closed along the axis, runs clockwise. If so it must be reversed to face outward.
static bool runs_clockwise(const LobVec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 1; i < count; i++) area += (points[i - 1].x + points[i].x) * (points[i].y - points[i - 1].y);
    return area < 0;
}

/// Gives the two segments at a joint their mean normal. False, changing nothing, if the joint is a crease.
static bool smooth_joint(ProfilePoint *a, ProfilePoint *b) {
    if (lob_vec2_dot(a->normal, b->normal) < CREASE_COSINE) return false;
    LobVec2 sum = lob_vec2_add(a->normal, b->normal);
    a->normal = b->normal = lob_vec2_scale(sum, 1 / real_hypot(sum.x, sum.y));
    return true;
}

/// Fills `profile` and returns its number of points. A crease becomes two points at one position with different
/// normals, and welding later drops the faces between them.
static size_t build_profile(const LobVec2 *points, size_t count, ProfilePoint *profile) {
    bool backward = runs_clockwise(points, count);
    size_t profile_count = 0;
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        LobVec2 a = points[backward ? count - i : i - 1], b = points[backward ? count - 1 - i : i];
        if (a.x == b.x && a.y == b.y) continue;
        ProfilePoint start = {a, profile_normal(a, b), length};
        length += real_hypot(b.x - a.x, b.y - a.y);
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
    for (size_t i = 0; i < count; i++) widest = real_max(widest, points[i].x);
    for (size_t i = 0; i < count; i++)
        if (points[i].x < -widest * AXIS_TOLERANCE)
            draft_fail(draft, "x is the distance from the axis, but point %zu has x = %g", i + 1, points[i].x);
}

/// Whether the profile ends where it starts, or has both ends on the axis.
static bool is_closed(const ProfilePoint *profile, size_t count) {
    LobVec2 first = profile->position, last = profile[count - 1].position;
    double tolerance = 0;
    for (size_t i = 0; i < count; i++)
        tolerance = real_max(tolerance, AXIS_TOLERANCE * real_hypot(profile[i].position.x, profile[i].position.y));
    return real_max(first.x, last.x) <= tolerance || real_hypot(first.x - last.x, first.y - last.y) <= tolerance;
}

/// The face at the first column or the last. Its UVs are the profile's coordinates.
static void add_end(MeshDraft *draft, const Revolution *revolution, int column, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int row = (int)(column == 0 ? i : count - 1 - i);
        uint32_t vertex = draft_add_vertex(draft, revolution_point(revolution, column, row).position);
        draft_add_corner(draft, (LobCorner){vertex, .uv = profile_from_array(revolution->data, row).position});
    }
    draft_close_face(draft);
}

LobMesh *lob_mesh_lathe_through(const LobContext *context, const LobVec2 *points, size_t count, int slices,
                                double angle, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    bool is_whole = fabs(angle - 2 * LOB_PI) <= WHOLE_TURN_TOLERANCE;
    if (!is_whole && !(angle > 0 && angle < 2 * LOB_PI))
        draft_fail(&draft, "'angle' is in radians, and must be above 0 and at most 2 pi, got %g", angle);
    draft_check_count(&draft, "slices", slices, is_whole ? 3 : angle < LOB_PI ? 1 : 2);
    if (!draft_check_triangles(&draft, 2.0 * slices * ((double)count - 1))) return draft_finish(&draft);
    check_profile(&draft, points, count);
    ProfilePoint *profile = memory_allocate(&draft.scratch, 2 * count, sizeof *profile);
    size_t profile_count = draft_check_memory(&draft, profile) ? build_profile(points, count, profile) : 0;
    Revolution revolution = {profile_from_array, profile, slices, 0, is_whole ? 2 * LOB_PI : angle};
    if (profile_count > 0) draft_add_grid(&draft, slices, (int)profile_count - 1, revolution_point, &revolution);
    if (profile_count > 0 && !is_whole && is_closed(profile, profile_count)) {
        add_end(&draft, &revolution, 0, profile_count);
        add_end(&draft, &revolution, slices, profile_count);
    }
    memory_free(&draft.scratch, profile, 2 * count, sizeof *profile);
    return draft_finish(&draft);
}

LobMesh *lob_mesh_lathe(const LobContext *context, const LobVec2 *points, size_t count, int slices, LobError *error) {
    return lob_mesh_lathe_through(context, points, count, slices, 2 * LOB_PI, error);
}
