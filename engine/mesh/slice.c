/// The section of a mesh by a plane. Each triangle that the plane cuts gives a segment, and those are chained.
#include "base/arena.h"
#include "base/elementary/real.h"
#include "base/error.h"
#include "geometry/closest.h"
#include "mesh/mesh.h"
#include "mesh/weld.h"

#include <lob/modelling.h>

/// One allocation of `bytes`: this header, the points, and then the loops.
typedef struct Section {
    LobSection shown;
    const LobContext *context;
    size_t bytes;
} Section;

/// The segments that leave a point form a list. Their numbers start at 1.
typedef struct Junction {
    uint32_t first_leaving;
    int surplus; ///< Of those that leave over those that arrive.
} Junction;

typedef struct Slicer {
    Arena arena;
    double tolerance;
    LIST(LobVec3) ends; ///< Two for each segment, until they are welded.
    uint32_t *numbers;  ///< Of each end, once welded.
    uint32_t *next_leaving;
    Junction *junctions;
    LIST(LobVec3) points; ///< Of all the loops.
    LIST(LobLoop) loops;
} Slicer;

/// A point in the plane counts as in front. Seen from the front, the inside is on the segment's left.
static void cut_triangle(Slicer *slicer, Triangle triangle, const LobPlane *plane) {
    LobVec3 points[] = {triangle.a, triangle.b, triangle.c}, ends[2] = {{0}};
    double heights[3];
    for (int i = 0; i < 3; i++) {
        heights[i] = plane_distance(plane, points[i]);
        if (fabs(heights[i]) <= slicer->tolerance) heights[i] = 0;
    }
    bool is_cut = false;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3, behind = heights[i] < 0 ? i : next, front = i + next - behind;
        if ((heights[i] < 0) == (heights[next] < 0)) continue;
        double fraction = heights[front] / (heights[front] - heights[behind]);
        ends[behind == i] = lob_vec3_add_scaled(points[front], lob_vec3_sub(points[behind], points[front]), fraction);
        is_cut = true;
    }
    for (int i = 0; is_cut && i < 2; i++) LIST_ADD(&slicer->arena, slicer->ends, ends[i]);
}

/// Returns the number of junctions.
static size_t link_segments(Slicer *slicer) {
    size_t count = slicer->ends.count;
    slicer->numbers = arena_array(&slicer->arena, count, sizeof(uint32_t));
    slicer->next_leaving = arena_array(&slicer->arena, count / 2 + 1, sizeof(uint32_t));
    slicer->junctions = arena_array(&slicer->arena, count, sizeof(Junction));
    if (slicer->arena.failed || count == 0) return 0;
    size_t welded = weld_points(&slicer->arena.scratch, slicer->ends.items, count, slicer->tolerance, slicer->numbers);
    slicer->arena.failed = welded == 0;
    for (uint32_t segment = 1; segment <= count / 2; segment++) {
        Junction *from = &slicer->junctions[slicer->numbers[2 * segment - 2]],
                 *to = &slicer->junctions[slicer->numbers[2 * segment - 1]];
        if (from == to) continue;
        slicer->next_leaving[segment] = from->first_leaving;
        *from = (Junction){segment, from->surplus + 1};
        to->surplus--;
    }
    return welded;
}

/// Whether the path goes straight on at `point`, or straight back.
static bool is_straight(const Slicer *slicer, LobVec3 before, LobVec3 point, LobVec3 after) {
    double longer = real_max(lob_vec3_distance(before, point), lob_vec3_distance(point, after));
    return lob_vec3_length(triangle_cross(&(Triangle){before, point, after})) <= slicer->tolerance * longer;
}

static void add_corner(Slicer *slicer, size_t first, LobVec3 point) {
    const LobVec3 *points = slicer->points.items;
    size_t *count = &slicer->points.count;
    while (*count >= first + 2 && is_straight(slicer, points[*count - 2], points[*count - 1], point)) --*count;
    LIST_ADD(&slicer->arena, slicer->points, point);
}

/// Drops the last point, which repeats the first, and the first too if it is no corner.
static void close_loop(Slicer *slicer, size_t first) {
    LobVec3 *points = slicer->points.items + first;
    size_t count = slicer->points.count - first - 1;
    if (count >= 3 && is_straight(slicer, points[count - 1], points[0], points[1])) points[0] = points[--count];
    slicer->points.count = first + (count >= 3 ? count : 0);
}

static void follow(Slicer *slicer, uint32_t start) {
    size_t first = slicer->points.count;
    bool is_closed = slicer->junctions[start].surplus <= 0;
    uint32_t at = start;
    add_corner(slicer, first, slicer->ends.items[at]);
    for (uint32_t segment; (segment = slicer->junctions[at].first_leaving);) {
        slicer->junctions[at].first_leaving = slicer->next_leaving[segment];
        at = slicer->numbers[2 * segment - 1];
        add_corner(slicer, first, slicer->ends.items[at]);
        if (is_closed && at == start) break;
    }
    slicer->junctions[start].surplus--;
    slicer->junctions[at].surplus++;
    if (is_closed && !slicer->arena.failed) close_loop(slicer, first);
    if (slicer->points.count > first)
        LIST_ADD(&slicer->arena, slicer->loops, (LobLoop){NULL, slicer->points.count - first, is_closed});
}

static LobSection *make_section(const LobContext *context, const Slicer *slicer) {
    size_t bytes = sizeof(Section) + slicer->points.count * sizeof(LobVec3) + slicer->loops.count * sizeof(LobLoop);
    Section *section = memory_allocate(context, bytes, 1);
    if (!section) return NULL;
    LobVec3 *points = (LobVec3 *)(section + 1);
    LobLoop *loops = (LobLoop *)(points + slicer->points.count);
    *section = (Section){{loops, slicer->loops.count}, context, bytes};
    for (size_t i = 0; i < slicer->points.count; i++) points[i] = slicer->points.items[i];
    for (size_t i = 0; i < slicer->loops.count; points += loops[i++].count)
        loops[i] = (LobLoop){points, slicer->loops.items[i].count, slicer->loops.items[i].closed};
    return &section->shown;
}

LobSection *lob_mesh_slice(const LobContext *context, const LobMesh *mesh, LobPlane plane, LobError *error) {
    plane.normal = lob_vec3_normalized(plane.normal);
    if (!is_within_coordinate_limit(plane.point) || !(lob_vec3_length2(plane.normal) > 0)) {
        error_set(error, "the plane needs a finite point, and a normal that is not zero");
        return NULL;
    }
    Slicer slicer = {arena_start(context), weld_tolerance(mesh->data.bounds)};
    for (size_t i = 0; i < mesh->data.triangle_count; i++) cut_triangle(&slicer, mesh_triangle(&mesh->data, i), &plane);
    size_t count = link_segments(&slicer);
    for (uint32_t i = 0; i < count; i++)
        while (slicer.junctions[i].surplus > 0) follow(&slicer, i);
    for (uint32_t i = 0; i < count; i++)
        while (slicer.junctions[i].first_leaving) follow(&slicer, i);
    LobSection *section = slicer.arena.failed ? NULL : make_section(context, &slicer);
    arena_free(&slicer.arena);
    if (!section) error_no_memory(error);
    return section;
}

void lob_section_destroy(LobSection *section) {
    const Section *whole = (const Section *)section;
    if (whole) memory_free(whole->context, section, whole->bytes, 1);
}
