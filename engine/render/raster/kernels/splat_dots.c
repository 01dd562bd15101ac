/// Splats instances that are dots, from a table of coverage for each subpixel position.
#include "render/raster/kernels/chunk.h"
#include "render/raster/kernels/kernels.h"

/// Rows of the accumulation buffer are prefetched this many dots ahead.
enum { PREFETCH_DISTANCE = 12 };
enum { DOT_COST = 8 };

/// The projected dots of a chunk: the top left pixel of each, and its index in `Instances.dots`, or -1 if it is culled.
typedef struct ScreenDots {
    int32_t x[CHUNK_SIZE], y[CHUNK_SIZE], phase[CHUNK_SIZE];
} ScreenDots;

static void project_dots(const Instances *instances, AccumulationBuffer *buffer, const Chunk *chunk, int count,
                         ScreenDots *dots) {
    const FloatProjection projection = float_projection(&instances->projection);
    // Measured from the margin's corner, so that truncating rounds down.
    float shift = BLOCK_SIDE + 0.5f / DOT_PHASES - instances->width / 2;
    float right = (float)(instances->raster->width + BLOCK_SIDE);
    float bottom = (float)(instances->raster->height + BLOCK_SIDE);
    Floats far = floats_broadcast(INFINITY), min_x = far, min_y = far, minus_max_x = far, minus_max_y = far;
    for (int i = 0; i < count; i += LANES) {
        Floats z = floats_load(chunk->z + i), zoom = zoom_at(&projection, z);
        Floats x = (projection.center_x + shift) + floats_load(chunk->x + i) * zoom;
        Floats y = (projection.center_y + shift) - floats_load(chunk->y + i) * zoom;
        Ints is_visible =
            (z <= -projection.near) & (z >= -projection.far) & (x >= 0) & (x < right) & (y >= 0) & (y < bottom);
        Ints fine_x = to_ints((Floats)((Ints)x & is_visible) * (float)DOT_PHASES);
        Ints fine_y = to_ints((Floats)((Ints)y & is_visible) * (float)DOT_PHASES);
        ints_store(dots->x + i, fine_x / DOT_PHASES - BLOCK_SIDE);
        ints_store(dots->y + i, fine_y / DOT_PHASES - BLOCK_SIDE);
        ints_store(dots->phase + i,
                   ((fine_y & (DOT_PHASES - 1)) * DOT_PHASES + (fine_x & (DOT_PHASES - 1))) | ~is_visible);
        min_x = floats_min(floats_select(is_visible, x, far), min_x);
        min_y = floats_min(floats_select(is_visible, y, far), min_y);
        minus_max_x = floats_min(floats_select(is_visible, -x, far), minus_max_x);
        minus_max_y = floats_min(floats_select(is_visible, -y, far), minus_max_y);
    }
    if (floats_reduce_min(min_x) == INFINITY) return;
    buffer->dirty =
        rect_union(buffer->dirty,
                   (PixelRect){(int)floats_reduce_min(min_x) - BLOCK_SIDE, (int)floats_reduce_min(min_y) - BLOCK_SIDE,
                               (int)-floats_reduce_min(minus_max_x), (int)-floats_reduce_min(minus_max_y)});
}

/// The whole dot takes the result of one depth test, at its centre.
static void add_depth_tested_dot(const Instances *instances, AccumulationBuffer *buffer, int x, int y, const Block *dot,
                                 float reversed_z) {
    const Raster *raster = instances->raster;
    int middle = instances->dot_side / 2;
    float shown = raster_visibility(raster, (int)clamped(x + middle, 0, raster->width - 1),
                                    (int)clamped(y + middle, 0, raster->height - 1), reversed_z, instances->hidden);
    for (int row = 0; row < instances->dot_side && shown > 0; row++) {
        uint8_t coverage[BLOCK_SIDE];
        for (int i = 0; i < BLOCK_SIDE; i += LANES)
            bytes_store(coverage + i, to_ints(to_floats(bytes_load(dot->rows[row] + i)) * shown + 0.5f));
        add_saturating_8(buffer->origin + (y + row) * (ptrdiff_t)instances->stride + x, coverage);
    }
}

static inline void add_dots(const Instances *instances, uint8_t *origin, const ScreenDots *dots, int count, int side) {
    ptrdiff_t stride = (ptrdiff_t)instances->stride;
    for (int i = 0; i < count; i++) {
        for (int row = 0; row < side && i + PREFETCH_DISTANCE < count; row++)
            __builtin_prefetch(
                origin + (dots->y[i + PREFETCH_DISTANCE] + row) * stride + dots->x[i + PREFETCH_DISTANCE], 1);
        if (dots->phase[i] < 0) continue;
        uint8_t *sums = origin + dots->y[i] * stride + dots->x[i];
        const Block *dot = &instances->dots[dots->phase[i]];
        for (int row = 0; row < side; row++) add_saturating_8(sums + row * stride, dot->rows[row]);
    }
}

void KERNEL(splat_dots)(const Instances *instances, AccumulationBuffer *buffer, size_t first, int count) {
    Chunk chunk;
    ScreenDots dots;
    load_chunk(instances, first, count, lob_vec3(0, 0, 0), &chunk);
    project_dots(instances, buffer, &chunk, count, &dots);
    buffer->cost += count * DOT_COST;
    // The common sizes are passed as constants, so that their row loops unroll.
    if (instances->hidden == HIDDEN_SHOW && instances->dot_side == 2)
        add_dots(instances, buffer->origin, &dots, count, 2);
    else if (instances->hidden == HIDDEN_SHOW && instances->dot_side == 3)
        add_dots(instances, buffer->origin, &dots, count, 3);
    else if (instances->hidden == HIDDEN_SHOW) add_dots(instances, buffer->origin, &dots, count, instances->dot_side);
    else {
        const FloatProjection projection = float_projection(&instances->projection);
        for (int i = 0; i < count; i++)
            if (dots.phase[i] >= 0)
                add_depth_tested_dot(instances, buffer, dots.x[i], dots.y[i], &instances->dots[dots.phase[i]],
                                     reversed_z_at(&projection, chunk.z[i]));
    }
}

// Meshes. Each lane works on a copy of its own, so nothing waits on a neighbour and few branches are guessed wrong.
