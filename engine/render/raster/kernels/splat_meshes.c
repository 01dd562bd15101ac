/// Splats instances of a mesh, one block at a time, with all the edges of a block at once. Each SIMD lane works on a
/// different instance or block, so lanes do not depend on each other and few branches are mispredicted.
#include "render/raster/kernels/chunk.h"
#include "render/raster/kernels/kernels.h"

/// In pixels. Larger meshes are quicker to draw as lines. A splat has a single depth, so it looks right under a depth
/// test only if it is small.
enum { MAX_SPLAT_SIDE = 128, MAX_DEPTH_TESTED_SPLAT_SIDE = 16 };
/// Distances within a block are fixed-point, with SUBPIXELS steps to a pixel. MAX_DISTANCE is beyond any distance that
/// affects coverage, and still fits in 16 bits.
enum { SUBPIXELS = 256, MAX_DISTANCE = 16000 };
enum { ROWS_PER_VECTOR = sizeof(Shorts) / sizeof(int16_t) / BLOCK_SIDE, BLOCK_VECTORS = BLOCK_SIDE / ROWS_PER_VECTOR };
/// Edges in each word of the bit mask that says which edges touch a block.
enum { EDGES_PER_WORD = 16 };
enum { MESH_COST = 8, EDGE_COST = 8, BLOCK_COST = 16 };
/// In pixels. The nudge along x gives a direction to an edge that is seen end on; MIN_RUN prevents division by zero.
static const float RUN_NUDGE = 1e-9f, MIN_RUN = 1e-12f;

static inline void copy_position(Chunk *to, int to_index, const Chunk *from, int from_index) {
    to->x[to_index] = from->x[from_index];
    to->y[to_index] = from->y[from_index];
    to->z[to_index] = from->z[from_index];
}

/// Blocks waiting to be splatted: the position of each one's instance, and the block's top left pixel.
typedef struct BlockQueue {
    int count;
    Chunk positions;
    int32_t left[CHUNK_SIZE], top[CHUNK_SIZE];
} BlockQueue;

/// A screen position in each lane.
typedef struct Points {
    Floats x, y;
} Points;

static inline Points project_vertex(const Instances *instances, const FloatProjection *projection,
                                    const Chunk *positions, int first, int vertex) {
    Floats zoom = zoom_at(projection, instances->mesh.z[vertex] + floats_load(positions->z + first));
    return (Points){projection->center_x + (instances->mesh.x[vertex] + floats_load(positions->x + first)) * zoom,
                    projection->center_y - (instances->mesh.y[vertex] + floats_load(positions->y + first)) * zoom};
}

/// An edge's coverage is the minimum of three linear functions: across the edge, from its start and from its end. Each
/// falls off over one pixel along the nearer axis, as in lines.c. `x` and `y` are the edge's direction, in subpixels
/// per pixel. The other members are in subpixels, at the middle of the block. All come from `duplicate_shorts`.
typedef struct EdgeFunctions {
    Ints x, y, radius, across, from_start, from_end;
} EdgeFunctions;

static inline Ints round_to_shorts(Floats values) {
    return duplicate_shorts(to_ints(values + (MAX_DISTANCE + 0.5f)) - MAX_DISTANCE);
}

/// Returns the lanes in which the edge may touch the block.
static inline Ints set_up_edge(Points start, Points end, Points middle, float width, EdgeFunctions *functions) {
    Floats run_x = end.x - start.x + RUN_NUDGE, run_y = end.y - start.y;
    Floats scale =
        (float)SUBPIXELS / floats_max(floats_max(floats_abs(run_x), floats_abs(run_y)), floats_broadcast(MIN_RUN));
    Floats x = run_x * scale, y = run_y * scale;
    Floats radius = (floats_sqrt(x * x + y * y) * width + (float)SUBPIXELS) * 0.5f;
    Floats dx = middle.x - start.x, dy = middle.y - start.y;
    Floats along = dx * x + dy * y, across = dx * y - dy * x;
    // Square caps as long as round ones would make small shapes look swollen at the corners.
    Floats from_start = along + radius * 0.75f, from_end = (x * run_x + y * run_y) - along + radius * 0.75f;
    *functions = (EdgeFunctions){round_to_shorts(x),
                                 round_to_shorts(y),
                                 round_to_shorts(radius),
                                 round_to_shorts(floats_clamp(across, -MAX_DISTANCE, MAX_DISTANCE)),
                                 round_to_shorts(floats_clamp(from_start, -MAX_DISTANCE, MAX_DISTANCE)),
                                 round_to_shorts(floats_clamp(from_end, -MAX_DISTANCE, MAX_DISTANCE))};
    Floats min = floats_min(radius - floats_abs(across), floats_min(from_start, from_end));
    return min + (floats_abs(x) + floats_abs(y) + 1) * (BLOCK_SIDE / 2.0f) > 0;
}

typedef struct BlockCoverage {
    Shorts vectors[BLOCK_VECTORS];
} BlockCoverage;

static inline void cover_edge(const EdgeFunctions *functions, int lane, BlockCoverage *coverage) {
    const Shorts columns = (Shorts)SHORT_COLUMNS - BLOCK_SIDE / 2, rows = (Shorts)SHORT_ROWS - BLOCK_SIDE / 2;
    Shorts x = shorts_broadcast(&functions->x, lane), y = shorts_broadcast(&functions->y, lane),
           radius = shorts_broadcast(&functions->radius, lane);
    Shorts along = columns * x + rows * y, across = columns * y - rows * x + shorts_broadcast(&functions->across, lane);
    Shorts from_start = shorts_broadcast(&functions->from_start, lane) + along;
    Shorts from_end = shorts_broadcast(&functions->from_end, lane) - along;
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        Shorts amount = shorts_min(radius - shorts_abs(across), shorts_min(from_start, from_end));
        coverage->vectors[i] = shorts_max(coverage->vectors[i], amount);
        across -= x * ROWS_PER_VECTOR;
        from_start += y * ROWS_PER_VECTOR;
        from_end -= y * ROWS_PER_VECTOR;
    }
}

static void depth_test_block(const Instances *instances, Block *block, int left, int top, float reversed_z) {
    const Raster *raster = instances->raster;
    for (int row = 0; row < BLOCK_SIDE && top + row < raster->height; row++)
        for (int i = 0; i < BLOCK_SIDE; i += LANES) {
            Floats shown = visibility_lanes(raster, (top + row) * raster->stride + left + i,
                                            floats_broadcast(reversed_z), instances->hidden);
            bytes_store(block->rows[row] + i, to_ints(to_floats(bytes_load(block->rows[row] + i)) * shown + 0.5f));
        }
}

static inline void add_block(const Instances *instances, const FloatProjection *projection, const BlockQueue *queue,
                             int index, const BlockCoverage *coverage, uint8_t *sums) {
    typedef uint16_t Unsigned __attribute__((vector_size(sizeof(Shorts))));
    size_t stride = instances->stride;
    Block block;
    Shorts peak = (Shorts){0} + (int16_t)(instances->width < 1 ? instances->width * SUBPIXELS : SUBPIXELS);
    for (int i = 0; i < BLOCK_VECTORS; i++)
        shorts_store_high(
            (uint8_t *)&block + i * ROWS_PER_VECTOR * BLOCK_SIDE,
            (Shorts)((Unsigned)shorts_min(coverage->vectors[i], peak) * (uint16_t)instances->gain + SUBPIXELS / 2));
    if (instances->hidden != HIDDEN_SHOW)
        depth_test_block(instances, &block, queue->left[index], queue->top[index],
                         reversed_z_at(projection, queue->positions.z[index] + instances->mesh.radius));
    for (int row = 0; row < BLOCK_SIDE; row++) add_saturating_8(sums + row * stride, block.rows[row]);
}

/// Splats up to LANES queued blocks, starting at `first`, and returns the number of edges drawn.
static inline int splat_blocks(const Instances *instances, const FloatProjection *projection, const BlockQueue *queue,
                               int first, uint8_t *origin) {
    const SplatMesh *mesh = &instances->mesh;
    Points vertices[MAX_SPLAT_ELEMENTS];
    for (int i = 0; i < mesh->vertex_count; i++)
        vertices[i] = project_vertex(instances, projection, &queue->positions, first, i);
    Points middle = {to_floats(ints_load(queue->left + first)) + (BLOCK_SIDE / 2.0f + 0.5f),
                     to_floats(ints_load(queue->top + first)) + (BLOCK_SIDE / 2.0f + 0.5f)};
    EdgeFunctions functions[MAX_SPLAT_ELEMENTS];
    Ints touching[MAX_SPLAT_ELEMENTS / EDGES_PER_WORD]; // a bit for each edge
    for (int word = 0; word * EDGES_PER_WORD < mesh->edge_count; word++) {
        touching[word] = (Ints){0};
        for (int i = word * EDGES_PER_WORD, bit = 1; i < mesh->edge_count && bit < 1 << EDGES_PER_WORD; i++, bit *= 2)
            touching[word] |= bit & set_up_edge(vertices[mesh->edges[i].a], vertices[mesh->edges[i].b], middle,
                                                instances->width, functions + i);
    }
    int drawn = 0;
    for (int lane = 0; lane < LANES && first + lane < queue->count; lane++) {
        uint8_t *sums = origin + queue->top[first + lane] * instances->stride + queue->left[first + lane];
        for (int row = 0; row < BLOCK_SIDE; row++) __builtin_prefetch(sums + row * instances->stride, 1);
        BlockCoverage coverage = {0};
        int before = drawn;
        for (int word = 0; word * EDGES_PER_WORD < mesh->edge_count; word++)
            for (unsigned edges = touching[word][lane]; edges; edges &= edges - 1, drawn++)
                cover_edge(&functions[word * EDGES_PER_WORD + __builtin_ctz(edges)], lane, &coverage);
        if (drawn > before) add_block(instances, projection, queue, first + lane, &coverage, sums);
    }
    return drawn;
}

static void flush_queue(const Instances *instances, AccumulationBuffer *buffer, BlockQueue *queue) {
    const FloatProjection projection = float_projection(&instances->projection);
    for (int i = queue->count; i % LANES != 0; i++) {
        copy_position(&queue->positions, i, &queue->positions, 0);
        queue->left[i] = queue->top[i] = 0;
    }
    int edges = 0;
    for (int i = 0; i < queue->count; i += LANES)
        edges += splat_blocks(instances, &projection, queue, i, buffer->origin);
    buffer->cost += edges * EDGE_COST + queue->count * (BLOCK_COST + instances->mesh.edge_count / 2.0);
    queue->count = 0;
}

/// Whether every block under `rect` is known to be saturated. `rect` must lie within the picture and not be empty.
static inline bool is_saturated(const Instances *instances, PixelRect rect) {
    if (!instances->unsaturated_table) return false;
    unsigned left = (unsigned)rect.left / BLOCK_SIDE, right = (unsigned)(rect.right + BLOCK_SIDE - 1) / BLOCK_SIDE;
    const int32_t *above =
        instances->unsaturated_table + (unsigned)rect.top / BLOCK_SIDE * (instances->block_columns + 1);
    const int32_t *below = instances->unsaturated_table +
                           (unsigned)(rect.bottom + BLOCK_SIDE - 1) / BLOCK_SIDE * (instances->block_columns + 1);
    return below[right] - below[left] == above[right] - above[left];
}

static inline void queue_blocks(const Instances *instances, AccumulationBuffer *buffer, BlockQueue *queue,
                                const Chunk *positions, int index, PixelRect rect) {
    // A large splat is aligned to the picture's grid of blocks, so that it can skip each saturated block.
    bool is_aligned = rect.right - rect.left > 2 * BLOCK_SIDE;
    if (is_aligned) rect = (PixelRect){rect.left & -BLOCK_SIDE, rect.top & -BLOCK_SIDE, rect.right, rect.bottom};
    int right = 0, bottom = 0;
    for (int top = rect.top; top < rect.bottom; bottom = top += BLOCK_SIDE)
        for (int left = rect.left; left < rect.right; right = left += BLOCK_SIDE) {
            if (is_aligned && is_saturated(instances, (PixelRect){left, top, left + 1, top + 1})) continue;
            copy_position(&queue->positions, queue->count, positions, index);
            queue->left[queue->count] = left;
            queue->top[queue->count] = top;
            if (++queue->count == CHUNK_SIZE) flush_queue(instances, buffer, queue);
        }
    buffer->dirty = rect_union(buffer->dirty, (PixelRect){rect.left, rect.top, right, bottom});
}

/// For each of LANES instances: the pixels that it may touch, and whether it is small enough to splat.
typedef struct MeshBounds {
    Ints left, top, right, bottom, fits;
} MeshBounds;

/// `first_pixel_at` for each lane, with a minimum of 0.
static inline Ints first_pixels_at(Floats edges, int max) {
    Floats positions = floats_clamp(edges - 0.5f, 0, (float)max);
    return to_ints(positions) - (to_floats(to_ints(positions)) < positions);
}

static inline MeshBounds find_mesh_bounds(const Instances *instances, const FloatProjection *projection,
                                          const Chunk *positions, int first) {
    Points min = {floats_broadcast(INFINITY), floats_broadcast(INFINITY)}, max = {-min.x, -min.y};
    for (int i = 0; i < instances->mesh.vertex_count; i++) {
        Points vertex = project_vertex(instances, projection, positions, first, i);
        min = (Points){floats_min(vertex.x, min.x), floats_min(vertex.y, min.y)};
        max = (Points){floats_max(vertex.x, max.x), floats_max(vertex.y, max.y)};
    }
    float max_side = instances->hidden == HIDDEN_SHOW ? MAX_SPLAT_SIDE : MAX_DEPTH_TESTED_SPLAT_SIDE;
    float radius = (instances->width + 1) / 2;
    int width = instances->raster->width, height = instances->raster->height;
    return (MeshBounds){first_pixels_at(min.x - radius, width), first_pixels_at(min.y - radius, height),
                        first_pixels_at(max.x + radius, width), first_pixels_at(max.y + radius, height),
                        (max.x - min.x <= max_side) & (max.y - min.y <= max_side)};
}

static inline bool can_change(const Instances *instances, PixelRect rect) {
    return rect.left < rect.right && rect.top < rect.bottom && !is_saturated(instances, rect);
}

/// The screen bounds of each instance's bounding sphere. `depth_range` is 1 if the sphere is wholly between the near
/// and far planes, -1 if it is wholly outside them, and 0 if it crosses one.
typedef struct SphereBounds {
    int32_t left[CHUNK_SIZE], top[CHUNK_SIZE], right[CHUNK_SIZE], bottom[CHUNK_SIZE], depth_range[CHUNK_SIZE];
} SphereBounds;

static void find_sphere_bounds(const Instances *instances, const FloatProjection *projection, const Chunk *chunk,
                               int count, SphereBounds *bounds) {
    float radius = instances->mesh.radius, margin = instances->width / 2 + 2;
    float width = (float)instances->raster->width, height = (float)instances->raster->height;
    for (int i = 0; i < count; i += LANES) {
        Floats z = floats_load(chunk->z + i), x = floats_load(chunk->x + i), y = -floats_load(chunk->y + i);
        Floats near = zoom_at(projection, z + radius), far = zoom_at(projection, z - radius);
        Floats left = floats_min((x - radius) * near, (x - radius) * far) + (projection->center_x - margin);
        Floats right = floats_max((x + radius) * near, (x + radius) * far) + (projection->center_x + margin);
        Floats top = floats_min((y - radius) * near, (y - radius) * far) + (projection->center_y - margin);
        Floats bottom = floats_max((y + radius) * near, (y + radius) * far) + (projection->center_y + margin);
        ints_store(bounds->left + i, to_ints(floats_clamp(left, 0, width)));
        ints_store(bounds->right + i, to_ints(floats_clamp(right, 0, width)));
        ints_store(bounds->top + i, to_ints(floats_clamp(top, 0, height)));
        ints_store(bounds->bottom + i, to_ints(floats_clamp(bottom, 0, height)));
        Ints is_within = (z + radius <= -projection->near) & (z - radius >= -projection->far);
        ints_store(bounds->depth_range + i,
                   (is_within & 1) | (z - radius > -projection->near) | (z + radius < -projection->far));
    }
}

/// Compacts the chunk to the instances that may change a pixel, and returns their number. `indices` gets their original
/// indices. An instance that crosses the near or far plane is flagged in `needs_lines` instead.
static int cull_chunk(const Instances *instances, const FloatProjection *projection, Chunk *chunk, int count,
                      uint8_t *needs_lines, int *indices) {
    SphereBounds bounds;
    find_sphere_bounds(instances, projection, chunk, count, &bounds);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        needs_lines[i] = bounds.depth_range[i] == 0;
        copy_position(chunk, kept, chunk, i);
        indices[kept] = i;
        kept += bounds.depth_range[i] > 0 &&
                can_change(instances, (PixelRect){bounds.left[i], bounds.top[i], bounds.right[i], bounds.bottom[i]});
    }
    return kept;
}

void KERNEL(splat_meshes)(const Instances *instances, AccumulationBuffer *buffer, size_t first, int count) {
    const FloatProjection projection = float_projection(&instances->projection);
    Chunk chunk;
    BlockQueue queue;
    int indices[CHUNK_SIZE];
    queue.count = 0;
    load_chunk(instances, first, count, instances->mesh.center, &chunk);
    int kept = cull_chunk(instances, &projection, &chunk, count, instances->needs_lines + first, indices);
    buffer->cost += count * MESH_COST + kept * instances->mesh.vertex_count;
    for (int i = 0; i < kept; i += LANES) {
        MeshBounds bounds = find_mesh_bounds(instances, &projection, &chunk, i);
        for (int lane = 0; lane < LANES && i + lane < kept; lane++) {
            PixelRect rect = {bounds.left[lane], bounds.top[lane], bounds.right[lane], bounds.bottom[lane]};
            if (!can_change(instances, rect)) continue;
            if (bounds.fits[lane]) queue_blocks(instances, buffer, &queue, &chunk, i + lane, rect);
            else instances->needs_lines[first + indices[i + lane]] = true;
        }
    }
    flush_queue(instances, buffer, &queue);
}
