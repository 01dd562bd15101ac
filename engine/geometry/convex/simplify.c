#include "geometry/convex/simplify.h"

#include "base/context.h"
#include "base/numbers.h"
#include "geometry/closest.h"

enum { MAX_GJK_STEPS = 32 };

/// Returns the neighbour of `vertex` in `*triangle`, and moves on to the next triangle around the vertex.
static uint32_t next_neighbor(const Quickhull *hull, uint32_t vertex, uint32_t *triangle) {
    const HullTriangle *current = &hull->triangles[*triangle];
    int edge = edge_from(current, vertex);
    *triangle = current->neighbors[edge];
    return current->vertices[(edge + 1) % 3];
}

static bool has_dropped_neighbor(const Quickhull *hull, uint32_t vertex) {
    uint32_t triangle = hull->links[vertex];
    do {
        if (hull->triangles[triangle].is_patch || hull->links[next_neighbor(hull, vertex, &triangle)] == NO_INDEX)
            return true;
    } while (triangle != hull->links[vertex]);
    return false;
}

/// The offset from the vertex to the neighbour that lies least far along `direction`.
static LobVec3 lowest_neighbor(const Quickhull *hull, uint32_t vertex, LobVec3 direction) {
    LobVec3 best = {0};
    double lowest = INFINITY;
    uint32_t triangle = hull->links[vertex];
    do {
        LobVec3 offset = lob_vec3_sub(hull->grid[next_neighbor(hull, vertex, &triangle)], hull->grid[vertex]);
        double height = lob_vec3_dot(offset, direction);
        if (height < lowest) lowest = height, best = offset;
    } while (triangle != hull->links[vertex]);
    return best;
}

/// The sum of the normals of the vertex's triangles.
static LobVec3 outward_at(const Quickhull *hull, uint32_t vertex) {
    LobVec3 sum = {0};
    uint32_t triangle = hull->links[vertex];
    do {
        sum = lob_vec3_add(sum, hull->triangles[triangle].cross);
        next_neighbor(hull, vertex, &triangle);
    } while (triangle != hull->links[vertex]);
    return sum;
}

/// GJK, from the vertex to the hull of its neighbours. The vertex is never inside that, so a triangle is simplex
/// enough.
static bool is_shallow(const Quickhull *hull, uint32_t vertex, double tolerance) {
    LobVec3 inward = lob_vec3_negate(outward_at(hull, vertex)), closest = lowest_neighbor(hull, vertex, inward);
    if (lob_vec3_dot(closest, inward) > tolerance * lob_vec3_length(inward)) return false;
    Triangle simplex = {closest, closest, closest};
    for (int step = 0; step < MAX_GJK_STEPS; step++) {
        double distance = lob_vec3_length(closest);
        if (distance <= tolerance) return true;
        LobVec3 support = lowest_neighbor(hull, vertex, closest);
        if (lob_vec3_dot(support, closest) > tolerance * distance) return false;
        const Triangle sides[] = {
            {support, simplex.a, simplex.b}, {support, simplex.b, simplex.c}, {support, simplex.c, simplex.a}};
        // Takes the best side even if it seems no nearer: in a thin hull, rounding can hide the gain.
        for (int i = 0; i < 3; i++) {
            LobVec3 point = closest_on_triangle(&sides[i], lob_vec3(0, 0, 0));
            if (i == 0 || lob_vec3_length2(point) < lob_vec3_length2(closest)) closest = point, simplex = sides[i];
        }
    }
    return false;
}

HullChange drop_shallow_vertices(Quickhull *hull, double tolerance) {
    HullChange change = HULL_UNCHANGED;
    for (size_t i = 0; i < hull->triangle_count; i++) hull->triangles[i].is_patch = false;
    // In the triangles' order, in which neighbours are near each other in memory.
    for (size_t corner = 0; corner < 3 * hull->triangle_count; corner++) {
        uint32_t vertex = hull->triangles[corner / 3].vertices[corner % 3];
        if (hull->links[vertex] != corner / 3 || has_dropped_neighbor(hull, vertex)) continue;
        if (!is_shallow(hull, vertex, tolerance * hull->grid_scale)) continue;
        change = change != HULL_STALE && quickhull_remove_vertex(hull, vertex) ? HULL_PATCHED : HULL_STALE;
        hull->links[vertex] = NO_INDEX;
    }
    return change;
}

/// A vertex's place in the ring of the face that is growing.
typedef struct RingVertex {
    uint32_t number; ///< In the polyhedron.
    uint32_t face;   ///< The latest face to have it, from 1.
    uint32_t previous, next;
    uint32_t beyond; ///< The triangle across the edge to `next`.
} RingVertex;

typedef struct Merger {
    const Quickhull *hull;
    Polyhedron *polyhedron;
    double tolerance; ///< In grid steps.
    RingVertex *ring; ///< One for each point.
    bool *taken;      ///< One for each triangle.
    LobVec3 cross;    ///< The sum over the growing face's triangles.
} Merger;

static bool turns_left(const LobVec3 *grid, uint32_t a, uint32_t b, uint32_t c, LobVec3 normal) {
    return lob_vec3_dot(triangle_cross(&(Triangle){grid[a], grid[b], grid[c]}), normal) > 0;
}

/// Whether the face stays flat and convex with `apex` added after `a`.
static bool can_add(const Merger *merger, uint32_t a, uint32_t apex, LobVec3 cross) {
    const RingVertex *ring = merger->ring;
    const LobVec3 *grid = merger->hull->grid;
    if (ring[apex].face == ring[a].face || lob_vec3_dot(cross, merger->cross) <= 0) return false;
    LobPlane plane = {grid[apex], lob_vec3_normalized(lob_vec3_add(merger->cross, cross))};
    uint32_t b = ring[a].next, vertex = a;
    if (!turns_left(grid, ring[a].previous, a, apex, plane.normal) ||
        !turns_left(grid, apex, b, ring[b].next, plane.normal))
        return false;
    double low = 0, high = 0;
    do {
        double height = plane_distance(&plane, grid[vertex]);
        low = lesser(low, height);
        high = greater(high, height);
        if (high - low > 2 * merger->tolerance) return false;
        vertex = ring[vertex].next;
    } while (vertex != a);
    return true;
}

/// Adds the triangle across the edge that starts at `a`, if it can.
static bool grow_face(Merger *merger, uint32_t a) {
    RingVertex *ring = merger->ring;
    uint32_t b = ring[a].next, index = ring[a].beyond;
    const HullTriangle *triangle = &merger->hull->triangles[index];
    int edge = edge_from(triangle, a);
    uint32_t apex = triangle->vertices[(edge + 1) % 3];
    if (merger->taken[index] || !can_add(merger, a, apex, triangle->cross)) return false;
    merger->taken[index] = true;
    merger->cross = lob_vec3_add(merger->cross, triangle->cross);
    ring[apex] = (RingVertex){ring[apex].number, ring[a].face, a, b, triangle->neighbors[(edge + 1) % 3]};
    ring[a].next = ring[b].previous = apex;
    ring[a].beyond = triangle->neighbors[edge];
    Polyhedron *polyhedron = merger->polyhedron;
    polyhedron->diagonals[polyhedron->diagonal_count++] = (LobEdge){ring[a].number, ring[b].number};
    return true;
}

static void add_face(Merger *merger, size_t seed) {
    const HullTriangle *triangle = &merger->hull->triangles[seed];
    const uint32_t *vertices = triangle->vertices;
    RingVertex *ring = merger->ring;
    merger->taken[seed] = true;
    merger->cross = triangle->cross;
    for (int i = 0; i < 3; i++)
        ring[vertices[i]] = (RingVertex){ring[vertices[i]].number, (uint32_t)merger->polyhedron->face_count + 1,
                                         vertices[(i + 2) % 3], vertices[(i + 1) % 3], triangle->neighbors[i]};
    uint32_t vertex = vertices[0];
    do {
        while (grow_face(merger, vertex)) continue;
        polyhedron_add_corner(merger->polyhedron, ring[vertex].number);
        vertex = ring[vertex].next;
    } while (vertex != vertices[0]);
    polyhedron_close_face(merger->polyhedron);
}

bool merge_coplanar_triangles(const Quickhull *hull, double tolerance, Polyhedron *polyhedron) {
    Merger merger = {hull, polyhedron, tolerance * hull->grid_scale};
    merger.ring = memory_allocate(hull->scratch, hull->point_count, sizeof(RingVertex));
    merger.taken = memory_allocate(hull->scratch, hull->triangle_count, sizeof(bool));
    bool allocated = merger.ring && merger.taken;
    if (allocated) {
        for (uint32_t i = 0, number = 0; i < hull->point_count; i++)
            if (hull->links[i] != NO_INDEX) merger.ring[i].number = number++;
        for (size_t i = 0; i < hull->triangle_count; i++)
            if (!hull->triangles[i].removed && !merger.taken[i]) add_face(&merger, i);
    }
    memory_free(hull->scratch, merger.ring, hull->point_count, sizeof(RingVertex));
    memory_free(hull->scratch, merger.taken, hull->triangle_count, sizeof(bool));
    return allocated;
}
