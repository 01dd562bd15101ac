#include "geometry/convex/polyhedron.h"

#include "base/context.h"
#include "base/error.h"
#include "geometry/convex/polygon.h"
#include "geometry/convex/simplify.h"

#include <string.h>

/// Before simplifying there may be this many times the limit of vertices, as rounding raises points on edges and faces.
enum { ROUGH_FACTOR = 8 };
/// Each round drops a good share of the shallow vertices, so this many are seldom needed.
enum { MAX_SIMPLIFY_ROUNDS = 40 };

/// By Euler's formula, V vertices have fewer than 2 V faces and 3 V edges.
static bool allocate(const LobContext *scratch, Polyhedron *polyhedron, size_t vertex_count) {
    *polyhedron = (Polyhedron){.vertex_count = vertex_count};
    polyhedron->vertices = memory_allocate(scratch, vertex_count, sizeof(LobVec3));
    polyhedron->corners = memory_allocate(scratch, 6 * vertex_count, sizeof(uint32_t));
    polyhedron->face_starts = memory_allocate(scratch, 2 * vertex_count, sizeof(uint32_t));
    polyhedron->diagonals = memory_allocate(scratch, 3 * vertex_count, sizeof(LobEdge));
    return polyhedron->vertices && polyhedron->corners && polyhedron->face_starts && polyhedron->diagonals;
}

void polyhedron_free(const LobContext *scratch, Polyhedron *polyhedron) {
    memory_free(scratch, polyhedron->vertices, polyhedron->vertex_count, sizeof(LobVec3));
    memory_free(scratch, polyhedron->corners, 6 * polyhedron->vertex_count, sizeof(uint32_t));
    memory_free(scratch, polyhedron->face_starts, 2 * polyhedron->vertex_count, sizeof(uint32_t));
    memory_free(scratch, polyhedron->diagonals, 3 * polyhedron->vertex_count, sizeof(LobEdge));
}

/// Adds a face of the first `count` vertices, and a reversed one of as many from `back`.
static void add_caps(Polyhedron *polyhedron, size_t count, size_t back) {
    for (size_t i = 0; i < count; i++) polyhedron_add_corner(polyhedron, i);
    polyhedron_close_face(polyhedron);
    for (size_t i = 0; i < count; i++) polyhedron_add_corner(polyhedron, back + (count - i) % count);
    polyhedron_close_face(polyhedron);
}

bool polyhedron_of_prism(const LobContext *scratch, const LobVec3 *outline, size_t count, double half_depth,
                         Polyhedron *polyhedron) {
    if (!allocate(scratch, polyhedron, 2 * count)) return false;
    add_caps(polyhedron, count, count);
    for (size_t i = 0; i < count; i++) {
        polyhedron->vertices[i] = lob_vec3(outline[i].x, outline[i].y, half_depth);
        polyhedron->vertices[count + i] = lob_vec3(outline[i].x, outline[i].y, -half_depth);
        const size_t next = (i + 1) % count, side[] = {i, count + i, count + next, next};
        for (int corner = 0; corner < 4; corner++) polyhedron_add_corner(polyhedron, side[corner]);
        polyhedron_close_face(polyhedron);
    }
    return true;
}

static bool check_vertex_count(size_t count, size_t limit, LobError *error) {
    return count <= limit || error_set(error, "the hull would have more than the limit of %zu vertices", limit);
}

static bool make_polygon(const LobContext *scratch, LobVec3 *points, size_t count, size_t limit, const Span *span,
                         Polyhedron *polyhedron, LobError *error) {
    count = convex_polygon(points, count, span);
    if (!check_vertex_count(count, limit, error)) return false;
    if (!allocate(scratch, polyhedron, count)) return error_no_memory(error);
    memcpy(polyhedron->vertices, points, count * sizeof *points);
    add_caps(polyhedron, count, 0);
    return true;
}

static bool make_solid(const Quickhull *hull, const LobVec3 *vertices, double tolerance, Polyhedron *polyhedron,
                       LobError *error) {
    if (!allocate(hull->scratch, polyhedron, hull->vertex_count)) return error_no_memory(error);
    memcpy(polyhedron->vertices, vertices, hull->vertex_count * sizeof *vertices);
    return merge_coplanar_triangles(hull, tolerance, polyhedron) || error_no_memory(error);
}

/// Moves the hull's vertices to the start of `points`, and returns their number.
static size_t keep_vertices(const Quickhull *hull, LobVec3 *points) {
    size_t count = 0;
    for (size_t i = 0; i < hull->point_count; i++)
        if (hull->links[i] != NO_INDEX) points[count++] = points[i];
    return count;
}

/// Builds the hull, and drops its shallow vertices until it has none. Overwrites the points.
static bool make_hull(const LobContext *scratch, LobVec3 *points, size_t count, size_t limit, Polyhedron *polyhedron,
                      LobError *error) {
    for (int round = 0;;) {
        Span span = span_of(points, count);
        if (span.dimensions < 2) return error_set(error, "the points of a hull must not all lie on one line");
        if (span.dimensions == 2) return make_polygon(scratch, points, count, limit, &span, polyhedron, error);
        Quickhull hull;
        bool ok = quickhull_build(&hull, scratch, points, count, &span, ROUGH_FACTOR * limit);
        if (!ok) error_no_memory(error);
        ok = ok && check_vertex_count((hull.vertex_count + ROUGH_FACTOR - 1) / ROUGH_FACTOR, limit, error);
        HullChange change = HULL_PATCHED;
        for (; ok && change == HULL_PATCHED && round < MAX_SIMPLIFY_ROUNDS; round++)
            change = drop_shallow_vertices(&hull, span.tolerance);
        bool again = change == HULL_STALE;
        if (ok) count = keep_vertices(&hull, points);
        if (ok && !again)
            ok =
                check_vertex_count(count, limit, error) && make_solid(&hull, points, span.tolerance, polyhedron, error);
        quickhull_free(&hull);
        if (!again) return ok;
    }
}

bool polyhedron_of_points(const LobContext *scratch, const LobVec3 *points, size_t count, size_t limit,
                          Polyhedron *polyhedron, LobError *error) {
    *polyhedron = (Polyhedron){0};
    if (count < 3) return error_set(error, "a hull needs at least 3 points, got %zu", count);
    if (count >= NO_INDEX) return error_set(error, "a hull cannot be made of as many as %zu points", count);
    for (size_t i = 0; i < count; i++)
        if (!is_within_coordinate_limit(points[i]))
            return error_set(error, "a point is not finite, or is beyond the limit of %g", LOB_MAX_COORDINATE);
    LobVec3 *copy = memory_allocate(scratch, count, sizeof *copy);
    if (!copy) return error_no_memory(error);
    bool made = make_hull(scratch, memcpy(copy, points, count * sizeof *copy), count, limit, polyhedron, error);
    memory_free(scratch, copy, count, sizeof *copy);
    return made;
}
