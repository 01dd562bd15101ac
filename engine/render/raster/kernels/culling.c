/// Culls instances of a mesh by their bounding spheres.
#include "render/raster/kernels/chunk.h"
#include "render/raster/kernels/kernels.h"

typedef enum Verdict { CULLED, SPLATTED, TOO_LARGE, CLIPPED } Verdict;

/// The screen bounds of each instance's bounding sphere, and its Verdict.
typedef struct SphereBounds {
    int32_t left[CHUNK_SIZE], top[CHUNK_SIZE], right[CHUNK_SIZE], bottom[CHUNK_SIZE], verdict[CHUNK_SIZE];
    float sides[CHUNK_SIZE];
} SphereBounds;

static void find_sphere_bounds(const MeshInstances *meshes, const Chunk *chunk, int count, SphereBounds *bounds) {
    const Instances *instances = &meshes->instances;
    const FloatProjection projection = float_projection(&instances->projection);
    float radius = meshes->splat.radius, margin = instances->style.width / 2 + 1.25f;
    float width = (float)instances->raster->width, height = (float)instances->raster->height;
    for (int i = 0; i < count; i += LANES) {
        Floats z = floats_load(chunk->z + i), x = floats_load(chunk->x + i), y = -floats_load(chunk->y + i);
        Floats near = zoom_at(&projection, z + radius), far = zoom_at(&projection, z - radius);
        // Truncation rounds down, so the left and the top need a pixel less of margin.
        Floats min_x = floats_min((x - radius) * near, (x - radius) * far) + (projection.center_x - margin + 1);
        Floats max_x = floats_max((x + radius) * near, (x + radius) * far) + (projection.center_x + margin);
        Floats min_y = floats_min((y - radius) * near, (y - radius) * far) + (projection.center_y - margin + 1);
        Floats max_y = floats_max((y + radius) * near, (y + radius) * far) + (projection.center_y + margin);
        Ints left = to_ints(floats_clamp(min_x, 0, width)), right = to_ints(floats_clamp(max_x, 0, width));
        Ints top = to_ints(floats_clamp(min_y, 0, height)), bottom = to_ints(floats_clamp(max_y, 0, height));
        ints_store(bounds->left + i, left);
        ints_store(bounds->right + i, right);
        ints_store(bounds->top + i, top);
        ints_store(bounds->bottom + i, bottom);
        Ints is_within = (z + radius <= -projection.near) & (z - radius >= -projection.far);
        Ints is_outside = (z - radius > -projection.near) | (z + radius < -projection.far);
        Ints is_seen = is_within & (left < right) & (top < bottom);
        Floats sides = floats_max(max_x - min_x, max_y - min_y);
        Ints fits =
            (sides <= meshes->max_side) & (floats_max(near, floats_broadcast(projection.focal)) < MAX_SPLAT_ZOOM);
        floats_store(bounds->sides + i, sides);
        ints_store(bounds->verdict + i,
                   (is_seen & fits & SPLATTED) | (is_seen & ~fits & TOO_LARGE) | (~is_within & ~is_outside & CLIPPED));
    }
}

/// Whether every block under `rect` is known to be saturated. `rect` must lie within the picture.
static inline bool is_saturated(const MeshInstances *meshes, PixelRect rect) {
    if (!meshes->unsaturated_table) return false;
    unsigned left = (unsigned)rect.left / BLOCK_SIDE, right = (unsigned)(rect.right + BLOCK_SIDE - 1) / BLOCK_SIDE;
    const int32_t *above = meshes->unsaturated_table + (unsigned)rect.top / BLOCK_SIDE * (meshes->block_columns + 1);
    const int32_t *below =
        meshes->unsaturated_table + (unsigned)(rect.bottom + BLOCK_SIDE - 1) / BLOCK_SIDE * (meshes->block_columns + 1);
    return below[right] - below[left] == above[right] - above[left];
}

void KERNEL(cull_instances)(const MeshInstances *meshes, size_t first, int count, CulledChunk *restrict kept) {
    Chunk chunk;
    SphereBounds bounds;
    load_chunk(&meshes->instances, first, count, meshes->center, &chunk);
    find_sphere_bounds(meshes, &chunk, count, &bounds);
    uint8_t *restrict needs_lines = meshes->needs_lines + first;
    for (int i = 0; i < count; i++) needs_lines[i] = false;
    PixelRect all = EMPTY_RECT;
    int kept_count = 0, widths = 0, heights = 0;
    for (int i = 0; i < count; i++) {
        PixelRect rect = {bounds.left[i], bounds.top[i], bounds.right[i], bounds.bottom[i]};
        if (bounds.verdict[i] == CULLED || (bounds.verdict[i] != CLIPPED && is_saturated(meshes, rect))) continue;
        if (bounds.verdict[i] != SPLATTED) {
            needs_lines[i] = true;
            continue;
        }
        kept->centers.x[kept_count] = chunk.x[i];
        kept->centers.y[kept_count] = chunk.y[i];
        kept->centers.z[kept_count] = chunk.z[i];
        kept->sides[kept_count] = bounds.sides[i];
        kept->top[kept_count] = rect.top;
        kept->bottom[kept_count++] = rect.bottom;
        widths += rect.right - rect.left;
        heights += rect.bottom - rect.top;
        all = rect_union(all, rect);
    }
    for (int i = kept_count; i % LANES != 0; i++) kept->top[i] = kept->bottom[i] = 0;
    float splats = (float)kept_count;
    kept->count = kept_count;
    kept->bounds = all;
    kept->cost = kept_count > 0
                     ? splats * splat_cost(meshes->splat.edge_count, (float)widths / splats, (float)heights / splats)
                     : 0;
}
