/// Draws a dot at each of many positions. Each thread adds whichever dots come next to an accumulation buffer of its
/// own, and the sum of the buffers is composited.
#include "base/context.h"
#include "base/elementary/real.h"
#include "base/error.h"
#include "platform/pages.h"
#include "render/raster/canvas_private.h"
#include "render/raster/instances.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/// With more accumulation buffers than this, merging them costs more than the threads save.
enum { MAX_BUFFERS = 16 };
enum { DOT_COST = 8 };

struct DotRenderer {
    Dots dots;
    const Kernels *kernels;
    atomic_size_t next; ///< The first dot that no thread has taken.
    int buffer_count;   ///< In use.
    AccumulationBuffer buffers[MAX_BUFFERS];
    uint8_t *buffer_memory[MAX_BUFFERS]; ///< All zero between commands.
};

void dot_renderer_destroy(DotRenderer *renderer) {
    if (!renderer) return;
    for (int i = 0; i < MAX_BUFFERS; i++) free(renderer->buffer_memory[i]);
    free(renderer);
}

bool can_draw_dots(LineStyle style) {
    return style.width <= MAX_DOT_SIDE - 1;
}

static bool allocate_buffers(DotRenderer *renderer, const Raster *raster, int buffer_count) {
    size_t stride = renderer->dots.stride = raster->stride + MAX_DOT_SIDE;
    renderer->buffer_count = buffer_count < MAX_BUFFERS ? buffer_count : MAX_BUFFERS;
    for (int i = 0; i < renderer->buffer_count; i++) {
        if (!renderer->buffer_memory[i] &&
            !(renderer->buffer_memory[i] = pages_allocate_huge((raster->height + 2 * MAX_DOT_SIDE) * stride)))
            return false;
        renderer->buffers[i] =
            (AccumulationBuffer){renderer->buffer_memory[i] + MAX_DOT_SIDE * stride + MAX_DOT_SIDE, EMPTY_RECT};
    }
    return true;
}

/// Fills the table that has a dot for each subpixel phase. The dot is integrated in horizontal strips one phase high,
/// so that its area is the same at every phase.
static void prepare_phases(Dots *dots) {
    enum { STRIPS = MAX_DOT_SIDE * DOT_PHASES };
    double radius = dots->instances.style.width / 2.0, half_widths[STRIPS] = {0};
    int strips = (int)ceil(2 * radius * DOT_PHASES), side = dots->side = (int)ceil(2 * radius) + 1;
    for (int i = 0; i < strips; i++)
        half_widths[i] = sqrt(greater(radius * radius - real_pow((i + 0.5) / DOT_PHASES - radius, 2), 0));
    uint8_t *row = dots->phases;
    for (int phase = 0; phase < DOT_PHASES * DOT_PHASES; phase++) {
        double areas[MAX_DOT_SIDE][MAX_DOT_SIDE], middle = radius + (double)(phase % DOT_PHASES) / DOT_PHASES;
        memset(areas, 0, side * sizeof *areas);
        for (int i = 0; i < strips; i++)
            for (int x = 0; x < side; x++)
                areas[(i + phase / DOT_PHASES) / DOT_PHASES][x] +=
                    greater(lesser(middle + half_widths[i], x + 1) - greater(middle - half_widths[i], x), 0);
        for (int y = 0; y < side; y++, row += dot_row_size(side))
            for (int x = 0; x < dot_row_size(side); x++)
                row[x] = (uint8_t)(areas[y][x] * dots->instances.gain / DOT_PHASES + 0.5);
    }
}

static void accumulate(void *data, int index) {
    DotRenderer *renderer = data;
    AccumulationBuffer buffer = renderer->buffers[index];
    size_t end = renderer->dots.instances.positions.count;
    for (size_t first; (first = atomic_fetch_add(&renderer->next, CHUNK_SIZE)) < end;)
        renderer->kernels->add_dots(&renderer->dots, &buffer, first,
                                    end - first < CHUNK_SIZE ? (int)(end - first) : CHUNK_SIZE);
    renderer->buffers[index] = buffer;
}

/// Adds the band's part of each accumulation buffer to the coverage buffer, zeroes that part, and composites. Whatever
/// lies in the margins is discarded.
static void composite_band(const void *data, Band *band) {
    const DotRenderer *renderer = data;
    const Raster *raster = band->raster;
    PixelRect rect = band->rect;
    int left = rect.left > 0 ? rect.left : 0, right = rect.right < raster->width ? rect.right : raster->width;
    for (int y = rect.top; y < rect.bottom; y++) {
        uint8_t *sums = y >= 0 && y < raster->height && left < right ? band_cover(band, y, left, right) : NULL;
        for (int i = 0; i < renderer->buffer_count; i++) {
            uint8_t *coverage = renderer->buffers[i].origin + y * (ptrdiff_t)renderer->dots.stride;
            if (sums) renderer->kernels->add_coverage(sums + left, coverage + left, right - left);
            memset(coverage + rect.left, 0, rect.right - rect.left);
        }
    }
    renderer->kernels->composite(band, renderer->dots.instances.style.color);
}

bool draw_dots(Canvas *canvas, const Projection *projection, Positions positions, LineStyle style, LobError *error) {
    double cost = (double)positions.count * (DOT_COST + style.width * style.width / BLOCK_SIDE);
    if (!canvas_add_cost(canvas, cost, error)) return false;
    if (canvas->is_estimate) return true;
    cost = greater(cost, (double)positions.count * EXPECTED_PRIMITIVE_COST);
    if (!canvas->dot_renderer) canvas->dot_renderer = calloc(1, sizeof *canvas->dot_renderer);
    DotRenderer *renderer = canvas->dot_renderer;
    if (!renderer || !allocate_buffers(renderer, &canvas->raster, canvas_thread_count(canvas, cost)))
        return error_no_memory(error);
    renderer->kernels = canvas->kernels;
    Instances last = renderer->dots.instances;
    renderer->dots.instances = instances_new(&canvas->raster, projection, positions, style);
    if (style.width != last.style.width || renderer->dots.instances.gain != last.gain) prepare_phases(&renderer->dots);
    atomic_store(&renderer->next, 0);
    parallel_for(&canvas->context, accumulate, renderer, renderer->buffer_count);
    PixelRect dirty = EMPTY_RECT;
    for (int i = 0; i < renderer->buffer_count; i++) dirty = rect_union(dirty, renderer->buffers[i].dirty);
    if (pixel_count(dirty) > 0) canvas_run_bands(canvas, dirty, cost, composite_band, renderer);
    return canvas_add_cost(canvas, pixel_count(dirty) / 2, error);
}
