/// Draws one splat, a block at a time. Its edges are set up once, one in each lane. Then each block takes the greatest
/// coverage of the edges that touch it, with a pixel in each lane.
#include "render/raster/kernels/edges.h"

enum { HALF_SIDE = BLOCK_SIDE / 2, STRIPS = BLOCK_SIDE / LANES };
/// Edges in each word of the bit mask that says which edges touch a block.
enum { EDGES_PER_WORD = 64 };

/// What tells whether LANES edges may touch a block, from its top left pixel.
typedef struct Reach {
    Floats x, y, offset;  ///< As in `Edges`, but they give `across` at the block's centre.
    Floats distance;      ///< The most that it may be there.
    Points after, before; ///< That pixel must lie between these.
} Reach;

/// A splat on the screen. The arrays are the members of `Edges`, as pairs.
typedef struct ScreenSplat {
    size_t edge_count;
    Reach reaches[MAX_SPLAT_EDGES / LANES];
    int32_t x[MAX_SPLAT_EDGES], y[MAX_SPLAT_EDGES], offset[MAX_SPLAT_EDGES], radius[MAX_SPLAT_EDGES];
    int32_t left[MAX_SPLAT_EDGES], top[MAX_SPLAT_EDGES], right[MAX_SPLAT_EDGES], bottom[MAX_SPLAT_EDGES];
} ScreenSplat;

static inline void store_edges(const Edges *edges, ScreenSplat *screen, size_t first) {
    const float to_center = HALF_SIDE - 0.5f;
    Floats x = to_floats(edges->x), y = to_floats(edges->y);
    screen->reaches[first / LANES] = (Reach){
        x,
        y,
        to_floats(edges->offset) - (y - x) * to_center,
        to_floats(edges->radius) + (floats_abs(x) + floats_abs(y)) * to_center,
        {(edges->min.x >> SUBPIXEL_BITS) - (BLOCK_SIDE - 1), (edges->min.y >> SUBPIXEL_BITS) - (BLOCK_SIDE - 1)},
        {end_pixels(edges->max.x), end_pixels(edges->max.y)}};
    ints_store(screen->x + first, duplicate_shorts(edges->x));
    ints_store(screen->y + first, duplicate_shorts(edges->y));
    ints_store(screen->offset + first, duplicate_shorts(edges->offset));
    ints_store(screen->radius + first, duplicate_shorts(edges->radius));
    ints_store(screen->left + first, duplicate_shorts(edges->min.x));
    ints_store(screen->top + first, duplicate_shorts(edges->min.y));
    ints_store(screen->right + first, duplicate_shorts(edges->max.x));
    ints_store(screen->bottom + first, duplicate_shorts(edges->max.y));
}

/// Returns the pixels that it may touch, which may reach above, below and to the left of the picture.
static PixelRect project_splat(const Brush *brush, const Splat *splat, ScreenSplat *restrict screen) {
    Placements placement;
    for (int i = 0; i < 3; i++) {
        placement.center[i] = floats_broadcast(splat->center[i]);
        for (int j = 0; j < 3; j++) placement.axes[i][j] = floats_broadcast(splat->axes[i][j]);
    }
    Points min = {(Ints){0} + INT32_MAX, (Ints){0} + INT32_MAX}, max = {-min.x, -min.y};
    screen->edge_count = splat->edge_count;
    for (size_t i = 0; i < screen->edge_count; i += LANES) {
        Floats ends[2][3];
        for (int end = 0; end < 2; end++)
            for (int axis = 0; axis < 3; axis++)
                ends[end][axis] = floats_load(splat->edges[i / EDGE_GROUP_SIZE].ends[end][axis] + i % EDGE_GROUP_SIZE);
        Edges edges = set_up_edges(brush, project_ends(brush, &placement, ends[0]),
                                   project_ends(brush, &placement, ends[1]), splat->style.width);
        min = (Points){ints_min(min.x, edges.min.x), ints_min(min.y, edges.min.y)};
        max = (Points){ints_max(max.x, edges.max.x), ints_max(max.y, edges.max.y)};
        store_edges(&edges, screen, i);
    }
    Floats sides = floats_reduce_min_4(to_floats(first_pixels(min.x)), to_floats(first_pixels(min.y)),
                                       to_floats(-end_pixels(max.x)), to_floats(-end_pixels(max.y)));
    return (PixelRect){brush->origin_x + (int)sides[0], brush->origin_y + (int)sides[1],
                       brush->origin_x - (int)sides[2], brush->origin_y - (int)sides[3]};
}

/// A bit for each of the word's edges that may touch the block.
static inline uint64_t find_touching(const ScreenSplat *splat, size_t first, int left, int top) {
    size_t count = splat->edge_count - first < EDGES_PER_WORD ? splat->edge_count - first : EDGES_PER_WORD;
    const Reach *reach = splat->reaches + first / LANES;
    uint64_t touching = 0;
    for (size_t i = 0; i < count; i += LANES, reach++) {
        Floats across = (float)left * reach->y - (float)top * reach->x - reach->offset;
        Ints touches = (floats_abs(across) <= reach->distance) & (left > reach->after.x) & (left < reach->before.x) &
                       (top > reach->after.y) & (top < reach->before.y);
        touching |= (uint64_t)lane_bits(touches) << i;
    }
    return touching & UINT64_MAX >> (EDGES_PER_WORD - count);
}

/// A strip has LANES columns of a block. Each pair of shorts is one column's pixels in rows i and i + HALF_SIDE.
typedef struct Strip {
    UnsignedShorts columns, rows; ///< Of `coverage[0]`, in pixels from the origin.
    Shorts coverage[HALF_SIDE];
} Strip;

static inline void cover_edge(const ScreenSplat *splat, size_t edge, Strip *strip) {
    UnsignedShorts x = pair_broadcast(splat->x[edge]), radius = pair_broadcast(splat->radius[edge]);
    UnsignedShorts top = pair_broadcast(splat->top[edge]), bottom = pair_broadcast(splat->bottom[edge]);
    UnsignedShorts across =
        strip->columns * pair_broadcast(splat->y[edge]) - strip->rows * x - pair_broadcast(splat->offset[edge]);
    Shorts in_columns = coverage_between(pair_broadcast(splat->left[edge]), pair_broadcast(splat->right[edge]),
                                         strip->columns << SUBPIXEL_BITS);
    for (int i = 0; i < HALF_SIDE; i++, across -= x) {
        Shorts in_rows = coverage_between(top, bottom, (strip->rows + (uint16_t)i) << SUBPIXEL_BITS);
        Shorts amount = shorts_min(coverage_across(radius, across), shorts_min(in_columns, in_rows));
        strip->coverage[i] = shorts_max(strip->coverage[i], amount);
    }
}

static inline bool is_saturated(const Raster *raster, PixelRect block) {
    for (int y = block.top; y < block.bottom; y++) {
        uint64_t row;
        memcpy(&row, raster->coverage + y * raster->stride + block.left, sizeof row);
        if (row != UINT64_MAX) return false;
    }
    return true;
}

static void draw_block(const Brush *brush, const Splat *splat, const ScreenSplat *screen, PixelRect rect) {
    int left = rect.left - brush->origin_x, top = rect.top - brush->origin_y;
    Strip strips[STRIPS];
    for (int i = 0; i < STRIPS; i++)
        strips[i] = (Strip){(UnsignedShorts)PAIRED_INDICES + (uint16_t)(left + i * LANES),
                            pair_broadcast(HALF_SIDE << 16) + (uint16_t)top};
    uint64_t any = 0;
    for (size_t first = 0; first < screen->edge_count; first += EDGES_PER_WORD) {
        uint64_t touching = find_touching(screen, first, left, top);
        for (any |= touching; touching; touching &= touching - 1)
            for (int i = 0; i < STRIPS; i++) cover_edge(screen, first + __builtin_ctzll(touching), &strips[i]);
    }
    if (!any) return;
    uint8_t block[BLOCK_SIDE * BLOCK_SIDE];
    for (int i = 0; i < STRIPS; i++) {
        Shorts pairs[HALF_SIDE];
        for (int j = 0; j < HALF_SIDE; j++)
            pairs[j] = scale_coverage(strips[i].coverage[j], splat->style.width, brush->gain);
        pairs_store_rows(block + i * LANES, pairs);
    }
    merge_rows(brush, splat, rect, block, BLOCK_SIDE);
}

void KERNEL(splat_blocks)(Brush *brush, const Splat *splat) {
    ScreenSplat screen;
    PixelRect rect = project_splat(brush, splat, &screen);
    rect.left = rect.left > 0 ? rect.left : 0;
    rect = begin_splat(brush, splat, rect);
    for (int top = rect.top; top < rect.bottom; top += BLOCK_SIDE)
        for (int left = rect.left; left < rect.right; left += BLOCK_SIDE) {
            PixelRect block = {left, top, left + BLOCK_SIDE,
                               top + BLOCK_SIDE < rect.bottom ? top + BLOCK_SIDE : rect.bottom};
            if (!is_saturated(brush->band->raster, block)) draw_block(brush, splat, &screen, block);
        }
}
