/// Adds the coverage of dots, from a table of coverage for each subpixel position.
#include "render/raster/kernels/chunk.h"
#include "render/raster/kernels/kernels.h"

/// Rows of the accumulation buffer are prefetched this many dots ahead.
enum { PREFETCH_DISTANCE = 12 };

/// The projected dots of a chunk: the top left pixel of each, and its index in `Dots.phases`, or -1 if it is culled.
typedef struct ScreenDots {
    int32_t x[CHUNK_SIZE], y[CHUNK_SIZE], phase[CHUNK_SIZE];
} ScreenDots;

static void project_dots(const Dots *dots, AccumulationBuffer *buffer, const Chunk *chunk, int count,
                         ScreenDots *screen) {
    const FloatProjection projection = float_projection(&dots->instances.projection);
    // Measured from the margin's corner, so that truncating rounds down.
    int margin = dot_row_size(dots->side);
    float shift = (float)margin + 0.5f / DOT_PHASES - dots->instances.style.width / 2;
    float right = (float)(dots->instances.raster->width + margin);
    float bottom = (float)(dots->instances.raster->height + margin);
    Floats far = floats_broadcast(INFINITY), min_x = far, min_y = far, minus_max_x = far, minus_max_y = far;
    for (int i = 0; i < count; i += LANES) {
        Floats z = floats_load(chunk->z + i), zoom = zoom_at(&projection, z);
        Floats x = (projection.center_x + shift) + floats_load(chunk->x + i) * zoom;
        Floats y = (projection.center_y + shift) - floats_load(chunk->y + i) * zoom;
        Ints is_visible =
            (z <= -projection.near) & (z >= -projection.far) & (x >= 0) & (x < right) & (y >= 0) & (y < bottom);
        Ints fine_x = to_ints((Floats)((Ints)x & is_visible) * (float)DOT_PHASES);
        Ints fine_y = to_ints((Floats)((Ints)y & is_visible) * (float)DOT_PHASES);
        ints_store(screen->x + i, fine_x / DOT_PHASES - margin);
        ints_store(screen->y + i, fine_y / DOT_PHASES - margin);
        ints_store(screen->phase + i,
                   ((fine_y & (DOT_PHASES - 1)) * DOT_PHASES + (fine_x & (DOT_PHASES - 1))) | ~is_visible);
        min_x = floats_min(floats_select(is_visible, x, far), min_x);
        min_y = floats_min(floats_select(is_visible, y, far), min_y);
        minus_max_x = floats_min(floats_select(is_visible, -x, far), minus_max_x);
        minus_max_y = floats_min(floats_select(is_visible, -y, far), minus_max_y);
    }
    if (floats_reduce_min(min_x) == INFINITY) return;
    buffer->dirty = rect_union(
        buffer->dirty, (PixelRect){(int)floats_reduce_min(min_x) - margin, (int)floats_reduce_min(min_y) - margin,
                                   (int)-floats_reduce_min(minus_max_x), (int)-floats_reduce_min(minus_max_y)});
}

static inline const uint8_t *dot_at(const Dots *dots, int phase, int side) {
    return dots->phases + phase * side * dot_row_size(side);
}

/// A small dot takes the result of one depth test, at its centre. A larger one is tested at each pixel.
static void add_depth_tested_dot(const Dots *dots, AccumulationBuffer *buffer, int x, int y, const uint8_t *dot,
                                 float reversed_z) {
    const Raster *raster = dots->instances.raster;
    HiddenMode hidden = dots->instances.style.hidden;
    int side = dots->side, middle = side / 2;
    Floats shown =
        floats_broadcast(raster_visibility(raster, (int)clamped(x + middle, 0, raster->width - 1),
                                           (int)clamped(y + middle, 0, raster->height - 1), reversed_z, hidden));
    if (side <= BLOCK_SIDE && shown[0] == 0) return;
    for (int row = y; row < y + side; row++)
        for (int left = x; left < x + side; left += BLOCK_SIDE, dot += BLOCK_SIDE) {
            uint8_t coverage[BLOCK_SIDE];
            bool is_inside = row >= 0 && row < raster->height && left >= 0 && left < raster->width;
            for (int i = 0; i < BLOCK_SIDE; i += LANES) {
                Floats here = side > BLOCK_SIDE && is_inside ? visibility_lanes(raster, row * raster->stride + left + i,
                                                                                floats_broadcast(reversed_z), hidden)
                                                             : shown;
                bytes_store(coverage + i, to_ints(to_floats(bytes_load(dot + i)) * here + 0.5f));
            }
            add_saturating_8(buffer->origin + row * (ptrdiff_t)dots->stride + left, coverage);
        }
}

SPECIALIZED void add_rows(const Dots *dots, uint8_t *origin, const ScreenDots *screen, int count, int side) {
    ptrdiff_t stride = (ptrdiff_t)dots->stride;
    for (int i = 0; i < count; i++) {
        for (int row = 0; row < side && i + PREFETCH_DISTANCE < count; row++)
            __builtin_prefetch(
                origin + (screen->y[i + PREFETCH_DISTANCE] + row) * stride + screen->x[i + PREFETCH_DISTANCE], 1);
        if (screen->phase[i] < 0) continue;
        uint8_t *sums = origin + screen->y[i] * stride + screen->x[i];
        const uint8_t *dot = dot_at(dots, screen->phase[i], side);
        for (int row = 0; row < side; row++)
            for (int x = 0; x < side; x += BLOCK_SIDE, dot += BLOCK_SIDE)
                add_saturating_8(sums + row * stride + x, dot);
    }
}

void KERNEL(add_dots)(const Dots *dots, AccumulationBuffer *buffer, size_t first, int count) {
    Chunk chunk;
    ScreenDots screen;
    load_chunk(&dots->instances, first, count, lob_vec3(0, 0, 0), &chunk);
    project_dots(dots, buffer, &chunk, count, &screen);
    // The common sizes are passed as constants, so that their row loops unroll.
    if (dots->instances.style.hidden == HIDDEN_SHOW && dots->side == 2)
        add_rows(dots, buffer->origin, &screen, count, 2);
    else if (dots->instances.style.hidden == HIDDEN_SHOW && dots->side == 3)
        add_rows(dots, buffer->origin, &screen, count, 3);
    else if (dots->instances.style.hidden == HIDDEN_SHOW) add_rows(dots, buffer->origin, &screen, count, dots->side);
    else {
        const FloatProjection projection = float_projection(&dots->instances.projection);
        for (int i = 0; i < count; i++)
            if (screen.phase[i] >= 0)
                add_depth_tested_dot(dots, buffer, screen.x[i], screen.y[i], dot_at(dots, screen.phase[i], dots->side),
                                     reversed_z_at(&projection, chunk.z[i]));
    }
}
