/// What the two ways to draw a splat share: splat_blocks.c draws one of any size, and splat_tiles.c many small ones at
/// once. Both evaluate the same integer functions, so either gives the same pixels.
#ifndef RENDER_RASTER_KERNELS_EDGES_H
#define RENDER_RASTER_KERNELS_EDGES_H

#include "render/raster/kernels/chunk.h"
#include "render/raster/kernels/kernels.h"

/// Distances are fixed-point, with SUBPIXELS steps to a pixel. Pixels' centres are at its multiples.
enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS };
/// The most splats that are drawn as tiles at once, and the limits on each: in pixels, and in edges.
enum { TILE_COUNT = 2 * LANES, TILE_SIDE = 24, MAX_TILE_EDGES = 256 };

/// Where and how splats are drawn.
typedef struct Brush {
    Band *band;
    FloatProjection projection; ///< To subpixels from `origin`.
    int origin_x, origin_y;     ///< A pixel at the picture's centre. Measured from there, products fit in 32 bits.
    int gain;                   ///< The value of a fully covered pixel.
    /// Instances add up, and their ends need no `axes`. Other splats keep the greater coverage, as lines do.
    bool is_for_instances;
    LineStyle layer; ///< Of what is in the coverage buffer.
    bool marks_rows; ///< Each splat calls `band_cover`. Else the caller sees to that.
} Brush;

void KERNEL(splat_blocks)(Brush *brush, const Splat *splat);
/// The splats have the same edges, width and `hidden`, and fit in tiles. They are drawn in order.
void KERNEL(splat_tiles)(Brush *brush, const Splat *splats, int count);

/// A splat's `center` and `axes` in each lane.
typedef struct Placements {
    Floats center[3], axes[3][3];
} Placements;

/// A screen position in each lane.
typedef struct Points {
    Ints x, y;
} Points;

static inline Points project_ends(const Brush *brush, const Placements *placements, const Floats ends[3]) {
    Floats eye[3];
    for (int i = 0; i < 3; i++) {
        const Floats *row = placements->axes[i];
        eye[i] = placements->center[i] +
                 (brush->is_for_instances ? ends[i] : row[0] * ends[0] + row[1] * ends[1] + row[2] * ends[2]);
    }
    Floats zoom = zoom_at(&brush->projection, eye[2]);
    return (Points){round_to_ints(brush->projection.center_x + eye[0] * zoom),
                    round_to_ints(brush->projection.center_y - eye[1] * zoom)};
}

/// An edge's coverage at a pixel is the least of `radius - |across|` and of how far the pixel is inside each of the
/// edge's bounds, which make its caps. It falls off over one pixel along the nearer axis, as in lines.c. At a pixel
/// near the edge, `across` is `column * y - row * x - offset`, and all of these may be found from their low 16 bits.
typedef struct Edges {
    Ints x, y; ///< The direction, whose greater component is SUBPIXELS.
    Ints offset, radius;
    Points min, max;
} Edges;

static inline Edges set_up_edges(const Brush *brush, Points start, Points end, float width) {
    // The nudge gives a direction to an edge that is seen end on.
    Floats run_x = to_floats(end.x - start.x) + 0x1p-10f, run_y = to_floats(end.y - start.y);
    Floats scale = (float)SUBPIXELS / floats_max(floats_abs(run_x), floats_abs(run_y));
    Floats x = run_x * scale, y = run_y * scale;
    // Square caps as long as round ones would make small shapes look swollen at the corners, so they are 3/4 as long.
    float reach = (width + 1) * (SUBPIXELS / 2.0f), shortening = reach / (4 * SUBPIXELS);
    Points caps = {to_ints(reach - floats_abs(x) * shortening), to_ints(reach - floats_abs(y) * shortening)};
    Edges edges = {round_to_ints(x), round_to_ints(y)};
    edges.offset = (((start.x + end.x) >> 1) * edges.y - ((start.y + end.y) >> 1) * edges.x) >> SUBPIXEL_BITS;
    edges.radius = to_ints(floats_sqrt(x * x + y * y) * (width / 2) + (SUBPIXELS / 2.0f + 0.5f));
    edges.min = (Points){ints_min(start.x, end.x) - caps.x, ints_min(start.y, end.y) - caps.y};
    edges.max = (Points){ints_max(start.x, end.x) + caps.x, ints_max(start.y, end.y) + caps.y};
    // Coverage in the padding of a row would never be composited and cleared.
    edges.max.x = ints_min(edges.max.x, (Ints){0} + (brush->band->raster->width - brush->origin_x) * SUBPIXELS);
    return edges;
}

/// The pixels within some edges' bounds, from `origin`: the first, and the one after the last.
static inline Ints first_pixels(Ints min) {
    return (min >> SUBPIXEL_BITS) + 1;
}

static inline Ints end_pixels(Ints max) {
    return (max + (SUBPIXELS - 1)) >> SUBPIXEL_BITS;
}

/// The arithmetic of distances is modulo 2^16, and they are compared as signed.
static inline Shorts coverage_across(UnsignedShorts radius, UnsignedShorts across) {
    return (Shorts)(radius - (UnsignedShorts)shorts_abs((Shorts)across));
}

static inline Shorts coverage_between(UnsignedShorts min, UnsignedShorts max, UnsignedShorts position) {
    return shorts_min((Shorts)(position - min), (Shorts)(max - position));
}

/// From subpixels, which are not negative, to 0 to `gain`.
static inline Shorts scale_coverage(Shorts coverage, float width, int gain) {
    Shorts peak = (Shorts){0} + (int16_t)(width < 1 ? width * SUBPIXELS : SUBPIXELS);
    return (Shorts)(((UnsignedShorts)shorts_min(coverage, peak) * (uint16_t)gain + SUBPIXELS / 2) >> SUBPIXEL_BITS);
}

static inline bool is_depth_tested(const Brush *brush, const Splat *splat) {
    return splat->style.hidden != HIDDEN_SHOW && raster_has_depth(brush->band->raster);
}

/// Tests a row of BLOCK_SIDE pixels, which starts at `index` in the depth buffers, at the splat's nearest depth.
static inline void depth_test_row(const Brush *brush, const Splat *splat, size_t index, uint8_t *row) {
    Floats reversed_z = floats_broadcast(reversed_z_at(&brush->projection, splat->center[2] + splat->radius));
    for (int i = 0; i < BLOCK_SIDE; i += LANES) {
        Floats shown = visibility_lanes(brush->band->raster, index + i, reversed_z, splat->style.hidden);
        bytes_store(row + i, to_ints(to_floats(bytes_load(row + i)) * shown + 0.5f));
    }
}

/// Merges rows of BLOCK_SIDE pixels into the coverage buffer, at the left of `rect`, which lies in the band. The first
/// is at `rows`, and each is `step` bytes after the last.
static inline void merge_rows(const Brush *brush, const Splat *splat, PixelRect rect, uint8_t *rows, size_t step) {
    size_t stride = brush->band->raster->stride, first = rect.top * stride + rect.left, count = rect.bottom - rect.top;
    uint8_t *sums = brush->band->raster->coverage + first;
    if (is_depth_tested(brush, splat))
        for (size_t i = 0; i < count; i++) depth_test_row(brush, splat, first + i * stride, rows + i * step);
    if (brush->is_for_instances)
        for (size_t i = 0; i < count; i++) add_saturating_8(sums + i * stride, rows + i * step);
    else
        for (size_t i = 0; i < count; i++) keep_greater_8(sums + i * stride, rows + i * step);
}

/// Composites the layer before, if this one is another.
static inline void enter_layer(Brush *brush, const LineStyle *style) {
    if (style->layer == brush->layer.layer) return;
    composite_layer(&KERNEL(kernels), brush->band, brush->layer);
    brush->layer = *style;
}

/// Gets ready to cover `rect` with the splat, and returns its part in the band.
static inline PixelRect begin_splat(Brush *brush, const Splat *splat, PixelRect rect) {
    Band *band = brush->band;
    enter_layer(brush, &splat->style);
    rect.top = rect.top > band->rect.top ? rect.top : band->rect.top;
    rect.bottom = rect.bottom < band->rect.bottom ? rect.bottom : band->rect.bottom;
    if (!brush->marks_rows || rect.left >= rect.right) return rect;
    for (int y = rect.top; y < rect.bottom; y++) band_cover(band, y, rect.left, rect.right);
    return rect;
}

#endif
