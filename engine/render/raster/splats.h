/// Splatting: the fast path for the edges of a mesh that is small on the screen. Its coverage, or *splat*, is found
/// for all the edges at once. A mesh command's splat is a primitive like a line, and instances.h has those of
/// particles.
#ifndef RENDER_RASTER_SPLATS_H
#define RENDER_RASTER_SPLATS_H

#include "render/project/projection.h"
#include "render/raster/raster.h"

enum {
    BLOCK_SIDE = 8,         ///< In pixels.
    EDGE_GROUP_SIZE = 8,    ///< A multiple of the lanes in a vector.
    MAX_SPLAT_EDGES = 2048, ///< A multiple of 64.
};

/// In pixels. Distances from any point of an edge must fit in 16 bits.
static const double MAX_SPLAT_EDGE_LENGTH = 96;
/// In pixels per metre, so that the kernels' floats do not overflow.
static const float MAX_SPLAT_ZOOM = 1e30f;
/// A bounding sphere is enlarged by this factor, which exceeds the rounding of floats.
static const double RADIUS_SLACK = 1.001;

/// The x, y and z of each edge's two ends. A mesh's last group is padded with copies of its last edge.
typedef struct EdgeGroup {
    float ends[2][3][EDGE_GROUP_SIZE];
} EdgeGroup;

/// A mesh in eye space, wholly between the near and far planes.
struct Splat {
    const EdgeGroup *edges;
    int edge_count;
    float side; ///< The longer side of its bounding sphere's bounds on the screen, with the lines' width, in pixels.
    float center[3], radius; ///< Of its bounding sphere.
    float axes[3][3];        ///< The matrix that takes an end to its offset from `center`.
    LineStyle style;
};

static inline size_t drawn_edge_count(const LobMeshData *mesh) {
    return mesh->edge_count - mesh->seam_count;
}

static inline size_t edge_group_count(const LobMeshData *mesh) {
    return (drawn_edge_count(mesh) + EDGE_GROUP_SIZE - 1) / EDGE_GROUP_SIZE;
}

/// The most that it costs to splat so many edges within a rectangle of this size, in pixels.
static inline float splat_cost(int edge_count, float width, float height) {
    float columns = width / BLOCK_SIDE + 0.5f, rows = height / BLOCK_SIDE + 0.5f, edges = (float)edge_count;
    return columns * rows * (16 + edges) + (columns + rows) * edges * 4;
}

/// Fills `groups` with the edges, relative to the centre of the mesh's bounding sphere and transformed by `turn`.
void group_edges(const LobMeshData *mesh, const LobMatrix *turn, EdgeGroup *groups);

/// Where a splat may draw, in pixels. It may reach beyond the picture.
typedef struct SplatBounds {
    double left, top, right, bottom;
} SplatBounds;

/// Fills in all of the splat but its edges. False if lines would be quicker, or would look different.
bool place_splat(const Raster *raster, const Projection *projection, const LobMeshData *mesh, const LobMatrix *to_eye,
                 LineStyle style, Splat *splat, SplatBounds *bounds);

enum { EDGE_CACHE_SLOTS = 64, EDGE_CACHE_GROUPS = 8192 };

/// The edges of the meshes that have been splatted since it was last emptied.
typedef struct EdgeCache {
    struct {
        const LobMeshData *mesh;
        const EdgeGroup *edges;
    } slots[EDGE_CACHE_SLOTS];
    size_t used;
    EdgeGroup groups[EDGE_CACHE_GROUPS];
} EdgeCache;

void edge_cache_empty(EdgeCache *cache);

static inline bool edge_cache_is_full(const EdgeCache *cache) {
    return cache->used > EDGE_CACHE_GROUPS - MAX_SPLAT_EDGES / EDGE_GROUP_SIZE;
}

/// The edges for a result of `place_splat`. The cache must not be full.
const EdgeGroup *edge_cache_get(EdgeCache *cache, const LobMeshData *mesh);

#endif
