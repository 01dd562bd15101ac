#include "geometry/convex/quickhull.h"

#include "base/context.h"
#include "base/numbers.h"

/// Past CACHED_TRIANGLES, a sweep refines each place LOCAL_DEPTH times over, by at most MAX_PENDING triangles each
/// time.
enum { CACHED_TRIANGLES = 2048, LOCAL_DEPTH = 5, MAX_PENDING = 16 };
/// The most neighbours of a vertex that can be removed.
enum { MAX_RIM = 24 };
/// The steps along the longest side of the bounds. A triple product of such coordinates, in doubles, errs by less than
/// 2^60.
static const double GRID_STEPS = 0x1p36;
/// A triple product above this has the right sign. One below it fits in 64 bits.
static const double CERTAIN_PRODUCT = 0x1p61;

/// Modulo 2^64.
static uint64_t wrapped_triple_product(LobVec3 a, LobVec3 b, LobVec3 c) {
    uint64_t m[3][3];
    for (int axis = 0; axis < 3; axis++) {
        m[0][axis] = (uint64_t)(int64_t)lob_vec3_component(a, axis);
        m[1][axis] = (uint64_t)(int64_t)lob_vec3_component(b, axis);
        m[2][axis] = (uint64_t)(int64_t)lob_vec3_component(c, axis);
    }
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) + m[0][1] * (m[1][2] * m[2][0] - m[1][0] * m[2][2]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

/// The point's height above the triangle, times twice its area. The sign is exact.
static inline double height_above(const Quickhull *hull, const HullTriangle *triangle, uint32_t point) {
    LobVec3 origin = hull->grid[triangle->vertices[0]], offset = lob_vec3_sub(hull->grid[point], origin);
    double estimate = lob_vec3_dot(offset, triangle->cross);
    if (fabs(estimate) > CERTAIN_PRODUCT) return estimate;
    uint64_t exact = wrapped_triple_product(offset, lob_vec3_sub(hull->grid[triangle->vertices[1]], origin),
                                            lob_vec3_sub(hull->grid[triangle->vertices[2]], origin));
    return exact <= INT64_MAX ? (double)exact : -(double)-exact;
}

static HullTriangle triangle_of(const Quickhull *hull, uint32_t a, uint32_t b, uint32_t c) {
    const LobVec3 *grid = hull->grid;
    LobVec3 cross = lob_vec3_cross(lob_vec3_sub(grid[b], grid[a]), lob_vec3_sub(grid[c], grid[a]));
    return (HullTriangle){{a, b, c}, .cross = cross, .outside = NO_INDEX, .next = NO_INDEX};
}

/// Returns its index, or NO_INDEX when out of memory.
static uint32_t add_triangle(Quickhull *hull, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t index = hull->first_free;
    if (index != NO_INDEX) hull->first_free = hull->triangles[index].next;
    else if (memory_reserve(hull->scratch, &hull->triangles, &hull->triangle_capacity, hull->triangle_count + 1,
                            sizeof(HullTriangle)))
        index = (uint32_t)hull->triangle_count++;
    else return NO_INDEX;
    hull->triangles[index] = triangle_of(hull, a, b, c);
    return index;
}

/// Gives the point to the first triangle of the list that it is in front of, if any.
static void assign_point(Quickhull *hull, uint32_t point, uint32_t list) {
    for (; list != NO_INDEX; list = hull->triangles[list].next) {
        HullTriangle *triangle = &hull->triangles[list];
        double height = height_above(hull, triangle, point);
        if (height <= 0) continue;
        bool is_farthest = triangle->outside == NO_INDEX || height > height_above(hull, triangle, triangle->outside);
        uint32_t *place = is_farthest ? &triangle->outside : &hull->links[triangle->outside];
        hull->links[point] = *place;
        *place = point;
        return;
    }
}

static bool start_tetrahedron(Quickhull *hull, const uint32_t simplex[4]) {
    static const uint32_t CORNERS[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const uint32_t NEIGHBORS[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    for (uint32_t i = 0; i < 4; i++) {
        if (add_triangle(hull, simplex[CORNERS[i][0]], simplex[CORNERS[i][1]], simplex[CORNERS[i][2]]) == NO_INDEX)
            return false;
        for (int edge = 0; edge < 3; edge++) hull->triangles[i].neighbors[edge] = NEIGHBORS[i][edge];
        if (i > 0) hull->triangles[i - 1].next = i;
    }
    hull->vertex_count = 4;
    for (uint32_t point = 0; point < hull->point_count; point++) assign_point(hull, point, 0);
    return true;
}

/// Removes the triangles that `eye` is in front of, and lists them from `first`, which is one. Returns their number.
static size_t remove_visible(Quickhull *hull, uint32_t first, uint32_t eye) {
    HullTriangle *triangles = hull->triangles, *last = &triangles[first];
    size_t count = 0;
    last->removed = true;
    last->next = NO_INDEX;
    for (uint32_t i = first; i != NO_INDEX; i = triangles[i].next, count++) {
        for (int edge = 0; edge < 3; edge++) {
            HullTriangle *neighbor = &triangles[triangles[i].neighbors[edge]];
            if (neighbor->removed || height_above(hull, neighbor, eye) <= 0) continue;
            last->next = triangles[i].neighbors[edge];
            last = neighbor;
            last->removed = true;
            last->next = NO_INDEX;
        }
    }
    return count;
}

/// Joins each edge of the horizon to `eye`, and lists the new triangles in `*cone`. Returns their number, or 0 when out
/// of memory.
static size_t add_cone(Quickhull *hull, uint32_t visible, uint32_t eye, uint32_t *cone) {
    size_t count = 0;
    *cone = NO_INDEX;
    for (; visible != NO_INDEX; visible = hull->triangles[visible].next) {
        for (int edge = 0; edge < 3; edge++) {
            const HullTriangle *old = &hull->triangles[visible];
            uint32_t a = old->vertices[edge], b = old->vertices[(edge + 1) % 3], beyond = old->neighbors[edge];
            if (hull->triangles[beyond].removed) continue;
            uint32_t added = add_triangle(hull, a, b, eye);
            if (added == NO_INDEX) return 0;
            hull->triangles[added].neighbors[0] = beyond;
            hull->triangles[beyond].neighbors[edge_from(&hull->triangles[beyond], b)] = added;
            hull->triangles[added].next = *cone;
            *cone = hull->links[a] = added;
            count++;
        }
    }
    for (uint32_t i = *cone; i != NO_INDEX; i = hull->triangles[i].next) {
        uint32_t following = hull->links[hull->triangles[i].vertices[1]];
        hull->triangles[i].neighbors[1] = following;
        hull->triangles[following].neighbors[2] = i;
    }
    return count;
}

/// Makes a vertex of the farthest point in front of a triangle. Then does the same for the new triangles, to this
/// `depth`, while their points are in the processor's cache.
static bool add_vertex(Quickhull *hull, uint32_t visible, int depth) {
    uint32_t eye = hull->triangles[visible].outside, cone;
    size_t removed = remove_visible(hull, visible, eye), added = add_cone(hull, visible, eye, &cone);
    if (added == 0) return false;
    hull->vertex_count = (2 * hull->vertex_count + added - removed) / 2; // by Euler's formula
    while (visible != NO_INDEX) {
        HullTriangle *old = &hull->triangles[visible];
        for (uint32_t point = old->outside, next; point != NO_INDEX; point = next) {
            next = hull->links[point];
            if (point != eye) assign_point(hull, point, cone);
        }
        uint32_t following = old->next;
        old->outside = NO_INDEX;
        old->next = hull->first_free;
        hull->first_free = visible;
        visible = following;
    }
    uint32_t pending[MAX_PENDING], count = 0;
    for (; depth > 0 && cone != NO_INDEX && count < MAX_PENDING; cone = hull->triangles[cone].next)
        pending[count++] = cone;
    for (uint32_t i = 0; i < count; i++)
        if (hull->triangles[pending[i]].outside != NO_INDEX && !add_vertex(hull, pending[i], depth - 1)) return false;
    return true;
}

static void snap_to_grid(Quickhull *hull, const LobVec3 *points, LobBounds bounds) {
    LobVec3 size = lob_vec3_sub(bounds.max, bounds.min);
    hull->grid_scale = GRID_STEPS / greater(size.x, greater(size.y, size.z));
    for (size_t i = 0; i < hull->point_count; i++) {
        LobVec3 steps = lob_vec3_scale(lob_vec3_sub(points[i], bounds.min), hull->grid_scale);
        hull->grid[i] = lob_vec3(floor(steps.x + 0.5), floor(steps.y + 0.5), floor(steps.z + 0.5));
    }
}

static void link_vertices(Quickhull *hull) {
    for (size_t i = 0; i < hull->point_count; i++) hull->links[i] = NO_INDEX;
    for (uint32_t i = 0; i < hull->triangle_count; i++)
        for (int corner = 0; corner < 3 && !hull->triangles[i].removed; corner++)
            hull->links[hull->triangles[i].vertices[corner]] = i;
}

bool quickhull_build(Quickhull *hull, const LobContext *scratch, const LobVec3 *points, size_t count, const Span *span,
                     size_t max_vertices) {
    *hull = (Quickhull){scratch, count, memory_allocate(scratch, count, sizeof(LobVec3)), .first_free = NO_INDEX};
    hull->links = memory_allocate(scratch, count, sizeof(uint32_t));
    if (!hull->grid || !hull->links) return false;
    snap_to_grid(hull, points, span->bounds);
    if (!start_tetrahedron(hull, span->simplex)) return false;
    // Sweeps refine all sides evenly, which keeps horizons short.
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0, end = hull->triangle_count; i < end && hull->vertex_count <= max_vertices; i++) {
            if (hull->triangles[i].outside == NO_INDEX) continue;
            if (!add_vertex(hull, (uint32_t)i, end < CACHED_TRIANGLES ? 0 : LOCAL_DEPTH)) return false;
            grew = true;
        }
    }
    link_vertices(hull);
    return true;
}

/// The neighbours of a vertex, counter-clockwise, and the triangle beyond the edge from each to the next.
typedef struct Rim {
    uint32_t vertices[MAX_RIM], beyond[MAX_RIM];
    int count;
} Rim;

/// Cuts off three vertices in a row whose triangle faces `eye` and has the rest behind it. It is to go in `slot`.
static bool clip_ear(const Quickhull *hull, Rim *rim, uint32_t eye, uint32_t slot, HullTriangle *ear) {
    for (int i = 0; i < rim->count; i++) {
        int middle = (i + 1) % rim->count, last = (i + 2) % rim->count, behind = 3;
        *ear = triangle_of(hull, rim->vertices[i], rim->vertices[middle], rim->vertices[last]);
        if (height_above(hull, ear, eye) <= 0) continue;
        while (behind < rim->count && height_above(hull, ear, rim->vertices[(i + behind) % rim->count]) < 0) behind++;
        if (behind < rim->count) continue;
        ear->neighbors[0] = rim->beyond[i], ear->neighbors[1] = rim->beyond[middle];
        ear->neighbors[2] = rim->count == 3 ? rim->beyond[last] : NO_INDEX;
        ear->is_patch = true;
        rim->beyond[i] = slot;
        rim->count--;
        for (int j = middle; j < rim->count; j++)
            rim->vertices[j] = rim->vertices[j + 1], rim->beyond[j] = rim->beyond[j + 1];
        return true;
    }
    return false;
}

bool quickhull_remove_vertex(Quickhull *hull, uint32_t vertex) {
    uint32_t slots[MAX_RIM] = {0}, slot = hull->links[vertex];
    Rim rim = {0};
    do {
        if (rim.count == MAX_RIM) return false;
        const HullTriangle *triangle = &hull->triangles[slot];
        int far_edge = (edge_from(triangle, vertex) + 1) % 3;
        rim.vertices[rim.count] = triangle->vertices[far_edge], rim.beyond[rim.count] = triangle->neighbors[far_edge];
        slots[rim.count++] = slot;
        slot = triangle->neighbors[(far_edge + 1) % 3];
    } while (slot != slots[0]);
    HullTriangle ears[MAX_RIM];
    int ear_count = rim.count - 2;
    for (int i = 0; i < ear_count; i++)
        if (!clip_ear(hull, &rim, vertex, slots[i], &ears[i])) return false;
    for (int i = 0; i < ear_count; i++) {
        hull->triangles[slots[i]] = ears[i];
        for (int edge = 0; edge < 3; edge++) {
            hull->links[ears[i].vertices[edge]] = slots[i];
            if (ears[i].neighbors[edge] == NO_INDEX) continue;
            HullTriangle *neighbor = &hull->triangles[ears[i].neighbors[edge]];
            neighbor->neighbors[edge_from(neighbor, ears[i].vertices[(edge + 1) % 3])] = slots[i];
        }
    }
    hull->triangles[slots[ear_count]].removed = hull->triangles[slots[ear_count + 1]].removed = true;
    hull->links[vertex] = NO_INDEX;
    hull->vertex_count--;
    return true;
}

void quickhull_free(Quickhull *hull) {
    memory_free(hull->scratch, hull->grid, hull->point_count, sizeof(LobVec3));
    memory_free(hull->scratch, hull->links, hull->point_count, sizeof(uint32_t));
    memory_free(hull->scratch, hull->triangles, hull->triangle_capacity, sizeof(HullTriangle));
}
