#include "mesh/triangulate.h"

#include "base/context.h"
#include "geometry/bvh.h"
#include "geometry/closest.h"
#include "geometry/planar/region.h"
#include "mesh/mesh.h"

/// A node of the circular list of unclipped corners, projected to 2D so that the list runs counter-clockwise.
typedef struct RingCorner {
    LobVec2 point;
    uint32_t previous, next;
    uint32_t queue_position; ///< Of this corner's latest entry in the queue. Its earlier entries are stale.
    bool clipped;
} RingCorner;

/// The state of ear clipping. Two facts make it fast:
/// - Only a reflex or collinear corner can block an ear, and clipping makes no new ones. So they go in a static BVH.
/// - A corner can become an ear only when a neighbour is clipped. So each is queued once, and again when that happens.
typedef struct Ring {
    RingCorner *corners;
    uint32_t *queue, *reflex_corners;
    uint32_t count, queued;
    Bvh reflex_tree;
} Ring;

/// Twice the signed area of the triangle: positive if it is counter-clockwise.
static double orient2d(LobVec2 a, LobVec2 b, LobVec2 c) {
    return lob_vec2_cross(lob_vec2_sub(b, a), lob_vec2_sub(c, a));
}

static bool same_point(LobVec2 a, LobVec2 b) {
    return a.x == b.x && a.y == b.y;
}

static LobVec3 to_3d(LobVec2 point) {
    return lob_vec3(point.x, point.y, 0);
}

static double orientation_at(const Ring *ring, const RingCorner *node) {
    return orient2d(ring->corners[node->previous].point, node->point, ring->corners[node->next].point);
}

typedef struct Ear {
    LobVec2 corners[3];
    LobBounds bounds;
} Ear;

/// 0 if the box overlaps the ear, and otherwise NaN. Ears are often long and thin, so the box is tested against each of
/// the three edges as well as the bounds.
static double ear_box_distance(const void *query, const LobBounds *bounds) {
    const Ear *ear = query;
    if (!bounds_overlap(ear->bounds, *bounds)) return NAN;
    for (int i = 0; i < 3; i++) {
        LobVec2 a = ear->corners[i], b = ear->corners[(i + 1) % 3];
        LobVec2 deepest = {b.y > a.y ? bounds->min.x : bounds->max.x, b.x > a.x ? bounds->max.y : bounds->min.y};
        if (orient2d(a, b, deepest) < 0) return NAN;
    }
    return 0;
}

static bool is_ear(const Ring *ring, const RingCorner *node) {
    if (orientation_at(ring, node) <= 0) return false;
    LobVec2 a = ring->corners[node->previous].point, b = node->point, c = ring->corners[node->next].point;
    Ear ear = {{a, b, c}, triangle_bounds(&(Triangle){to_3d(a), to_3d(b), to_3d(c)})};
    BvhTraversal traversal;
    bvh_traversal_start(&traversal, &ring->reflex_tree, ear_box_distance, &ear);
    for (uint32_t item; bvh_traversal_next(&traversal, ear_box_distance, &ear, 0, &item);) {
        const RingCorner *reflex = &ring->corners[ring->reflex_corners[item]];
        LobVec2 p = reflex->point;
        if (reflex->clipped || same_point(p, a) || same_point(p, b) || same_point(p, c)) continue;
        if (orient2d(a, b, p) >= 0 && orient2d(b, c, p) >= 0 && orient2d(c, a, p) >= 0) return false;
    }
    return true;
}

static void enqueue(Ring *ring, uint32_t corner) {
    ring->corners[corner].queue_position = ring->queued;
    ring->queue[ring->queued++] = corner;
}

static LobTriangle clip_ear(Ring *ring, uint32_t corner, uint32_t first) {
    RingCorner *node = &ring->corners[corner];
    node->clipped = true;
    ring->corners[node->previous].next = node->next;
    ring->corners[node->next].previous = node->previous;
    enqueue(ring, node->previous);
    enqueue(ring, node->next);
    return (LobTriangle){{first + node->previous, first + corner, first + node->next}};
}

/// A self-intersecting or zero-area face runs out of ears. Then the first remaining corner is clipped anyway.
static void clip_ears(Ring *ring, uint32_t first, LobTriangle *triangles) {
    for (uint32_t corner = 0; corner < ring->count; corner++) enqueue(ring, corner);
    for (uint32_t made = 0, position = 0, fallback = 0; made < ring->count - 2; position++) {
        if (position == ring->queued) {
            while (ring->corners[fallback].clipped) fallback++;
            triangles[made++] = clip_ear(ring, fallback, first);
            if (made == ring->count - 2) return;
        }
        const RingCorner *node = &ring->corners[ring->queue[position]];
        if (node->queue_position == position && is_ear(ring, node))
            triangles[made++] = clip_ear(ring, ring->queue[position], first);
    }
}

static bool build_reflex_tree(const LobContext *scratch, Ring *ring) {
    LobBounds *boxes = memory_allocate(scratch, ring->count, sizeof *boxes);
    if (!boxes) return false;
    size_t count = 0;
    for (uint32_t corner = 0; corner < ring->count; corner++) {
        if (orientation_at(ring, &ring->corners[corner]) > 0) continue;
        LobVec3 point = to_3d(ring->corners[corner].point);
        boxes[count] = (LobBounds){point, point};
        ring->reflex_corners[count++] = corner;
    }
    bool built = bvh_build(scratch, &ring->reflex_tree, boxes, count);
    memory_free(scratch, boxes, ring->count, sizeof *boxes);
    return built;
}

static bool triangulate_ring(const LobContext *scratch, Ring *ring, const LobMeshData *data, uint32_t first,
                             LobTriangle *triangles) {
    uint32_t count = ring->count;
    LobVec3 cross = face_cross(data, first, count);
    for (uint32_t i = 0; i < count; i++)
        ring->corners[i] = (RingCorner){project_along(data->vertices[data->corners[first + i].vertex], cross),
                                        (i + count - 1) % count, (i + 1) % count};
    ring->reflex_corners = ring->queue + 3 * count;
    if (!build_reflex_tree(scratch, ring)) return false;
    clip_ears(ring, first, triangles);
    bvh_free(scratch, &ring->reflex_tree);
    return true;
}

/// Splits along the diagonal from the first corner, or along the other if a triangle would be degenerate or flipped.
static void triangulate_quad(const LobMeshData *data, uint32_t first, LobTriangle *triangles) {
    LobVec3 p[4];
    for (int i = 0; i < 4; i++) p[i] = data->vertices[data->corners[first + i].vertex];
    LobVec3 one = triangle_cross(&(Triangle){p[0], p[1], p[2]}), other = triangle_cross(&(Triangle){p[0], p[2], p[3]});
    LobVec3 whole = lob_vec3_add(one, other);
    uint32_t start = lob_vec3_dot(one, whole) > 0 && lob_vec3_dot(other, whole) > 0 ? 0 : 1;
    triangles[0] = (LobTriangle){{first + start, first + start + 1, first + start + 2}};
    triangles[1] = (LobTriangle){{first + start, first + start + 2, first + (start + 3) % 4}};
}

static bool is_convex(const LobMeshData *data, uint32_t first, uint32_t count, LobVec3 cross) {
    LobVec2 p[3] = {{0}};
    for (uint32_t i = 0; i < count + 2; i++) {
        p[i % 3] = project_along(data->vertices[data->corners[first + i % count].vertex], cross);
        if (i >= 2 && orient2d(p[(i + 1) % 3], p[(i + 2) % 3], p[i % 3]) <= 0) return false;
    }
    return true;
}

/// False if the face is convex or tangled, or the arena fails.
static bool triangulate_by_sweep(Arena *arena, const LobMeshData *data, uint32_t first, uint32_t count,
                                 LobTriangle *triangles) {
    LobVec3 cross = face_cross(data, first, count);
    LobEdge *edges = is_convex(data, first, count, cross) ? NULL : arena_array(arena, count, sizeof *edges);
    if (!edges) return false;
    for (uint32_t i = 0; i < count; i++)
        edges[i] = (LobEdge){data->corners[first + i].vertex, data->corners[first + (i + 1) % count].vertex};
    if (!region_triangles(arena, &(Region){data->vertices, edges, count, cross}, triangles, count - 2)) return false;
    for (uint32_t i = 0; i < 3 * (count - 2); i++) triangles[i / 3].corners[i % 3] += first;
    return true;
}

bool triangulate(const LobContext *scratch, const LobMeshData *data, uint32_t first, uint32_t count,
                 LobTriangle *triangles) {
    if (count == 3) *triangles = (LobTriangle){{first, first + 1, first + 2}};
    if (count == 4) triangulate_quad(data, first, triangles);
    if (count <= 4) return true;
    Arena arena = {*scratch};
    bool is_swept = triangulate_by_sweep(&arena, data, first, count, triangles);
    arena_free(&arena);
    if (is_swept || arena.failed) return is_swept;
    Ring ring = {memory_allocate(scratch, count, sizeof(RingCorner)), .count = count};
    ring.queue = memory_allocate(scratch, count, 4 * sizeof(uint32_t));
    bool done = ring.corners && ring.queue && triangulate_ring(scratch, &ring, data, first, triangles);
    memory_free(scratch, ring.queue, count, 4 * sizeof(uint32_t));
    memory_free(scratch, ring.corners, count, sizeof(RingCorner));
    return done;
}
