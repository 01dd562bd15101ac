/// Draws small splats of one mesh together, one in each lane. Each has a *tile* of pixels, from the top left of its
/// bounds. Splats that look alike have an edge in much the same part of their tiles, and only that part is visited.
#include "render/raster/kernels/edges.h"

/// The low 16 bits of `Edges`. Splats i and i + LANES share the pair in lane i.
typedef struct ShortEdges {
    UnsignedShorts x, y, offset, radius, left, top, right, bottom;
} ShortEdges;

typedef struct Tiles {
    int32_t left[TILE_COUNT], top[TILE_COUNT], right[TILE_COUNT]; ///< In the picture.
    UnsignedShorts first_column, first_row;                       ///< From the brush's origin.
    int width, height;                                            ///< Of the largest.
    ShortEdges edges[MAX_TILE_EDGES];
    Shorts pixels[TILE_SIDE + 1][TILE_SIDE]; ///< With a row to spare, since rows are covered in twos.
} Tiles;

/// Lanes with no splat of their own repeat the last.
static void gather_placements(const Brush *brush, const Splat *splats, int count, Placements halves[2]) {
    for (int i = 0; i < TILE_COUNT; i++) {
        const Splat *splat = splats + (i < count ? i : count - 1);
        for (int row = 0; row < 3; row++) {
            halves[i / LANES].center[row][i % LANES] = splat->center[row];
            for (int column = 0; column < 3 && !brush->is_for_instances; column++)
                halves[i / LANES].axes[row][column][i % LANES] = splat->axes[row][column];
        }
    }
}

static void place_tiles(const Brush *brush, const Points min[2], const Points max[2], Tiles *tiles) {
    Points first[2], size[2];
    for (int half = 0; half < 2; half++) {
        first[half] = (Points){ints_max(first_pixels(min[half].x), (Ints){0} - brush->origin_x),
                               ints_max(first_pixels(min[half].y), (Ints){0} - brush->origin_y)};
        size[half] = (Points){ints_min(end_pixels(max[half].x) - first[half].x, (Ints){0} + TILE_SIDE),
                              ints_min(end_pixels(max[half].y) - first[half].y, (Ints){0} + TILE_SIDE)};
        ints_store(tiles->left + half * LANES, first[half].x + brush->origin_x);
        ints_store(tiles->top + half * LANES, first[half].y + brush->origin_y);
        ints_store(tiles->right + half * LANES, first[half].x + size[half].x + brush->origin_x);
    }
    tiles->first_column = make_pairs(first[0].x, first[1].x);
    tiles->first_row = make_pairs(first[0].y, first[1].y);
    tiles->width = -shorts_reduce_min(-(Shorts)make_pairs(size[0].x, size[1].x));
    tiles->height = -shorts_reduce_min(-(Shorts)make_pairs(size[0].y, size[1].y));
}

/// The two ends of an edge, in each half of the splats.
typedef struct EdgeEnds {
    Points start[2], end[2];
} EdgeEnds;

static void project_edges(const Brush *brush, const Splat *splats, int count, EdgeEnds *restrict projected) {
    Placements placements[2];
    gather_placements(brush, splats, count, placements);
    for (size_t i = 0; i < (size_t)splats->edge_count; i++) {
        const EdgeGroup *group = splats->edges + i / EDGE_GROUP_SIZE;
        Floats ends[2][3];
        for (int end = 0; end < 2; end++)
            for (int axis = 0; axis < 3; axis++)
                ends[end][axis] = floats_broadcast(group->ends[end][axis][i % EDGE_GROUP_SIZE]);
        for (int half = 0; half < 2; half++) {
            projected[i].start[half] = project_ends(brush, placements + half, ends[0]);
            projected[i].end[half] = project_ends(brush, placements + half, ends[1]);
        }
    }
}

static void set_up_tiles(const Brush *brush, const Splat *splats, int count, Tiles *restrict tiles) {
    EdgeEnds ends[MAX_TILE_EDGES];
    project_edges(brush, splats, count, ends);
    Ints most = (Ints){0} + INT32_MAX;
    Points min[2] = {{most, most}, {most, most}}, max[2] = {{-most, -most}, {-most, -most}};
    for (int i = 0; i < splats->edge_count; i++) {
        Edges edges[2], *a = edges, *b = edges + 1;
        for (int half = 0; half < 2; half++) {
            edges[half] = set_up_edges(brush, ends[i].start[half], ends[i].end[half], splats->style.width);
            min[half] = (Points){ints_min(min[half].x, edges[half].min.x), ints_min(min[half].y, edges[half].min.y)};
            max[half] = (Points){ints_max(max[half].x, edges[half].max.x), ints_max(max[half].y, edges[half].max.y)};
        }
        tiles->edges[i] = (ShortEdges){make_pairs(a->x, b->x),           make_pairs(a->y, b->y),
                                       make_pairs(a->offset, b->offset), make_pairs(a->radius, b->radius),
                                       make_pairs(a->min.x, b->min.x),   make_pairs(a->min.y, b->min.y),
                                       make_pairs(a->max.x, b->max.x),   make_pairs(a->max.y, b->max.y)};
    }
    place_tiles(brush, min, max, tiles);
}

/// The columns or rows, from 0 up to `size`, that lie between `min` and `max` in any tile.
static inline Span span_between(UnsignedShorts min, UnsignedShorts max, int size) {
    int first = (shorts_reduce_min((Shorts)min) >> SUBPIXEL_BITS) + 1;
    int end = -(shorts_reduce_min((Shorts)-max) >> SUBPIXEL_BITS);
    return (Span){first > 0 ? first : 0, end < size ? end : size};
}

/// Measures the edge's bounds and `offset` from each tile's corner, and returns the part of the tiles that it may
/// touch.
static inline PixelRect move_to_tiles(ShortEdges *edge, const Tiles *tiles) {
    UnsignedShorts left = tiles->first_column << SUBPIXEL_BITS, top = tiles->first_row << SUBPIXEL_BITS;
    edge->left -= left, edge->right -= left;
    edge->top -= top, edge->bottom -= top;
    edge->offset -= tiles->first_column * edge->y - tiles->first_row * edge->x;
    Span columns = span_between(edge->left, edge->right, tiles->width);
    Span rows = span_between(edge->top, edge->bottom, tiles->height);
    return (PixelRect){columns.left, rows.left, columns.right, rows.right};
}

static inline UnsignedShorts shorts_of(int value) {
    return (UnsignedShorts){0} + (uint16_t)value;
}

/// Two rows are covered at a time, which halves the loops' overhead.
static inline void cover_edge(const ShortEdges edge, PixelRect part, Tiles *tiles) {
    UnsignedShorts first_column = shorts_of(part.left * SUBPIXELS), row = shorts_of(part.top * SUBPIXELS);
    UnsignedShorts row_start = shorts_of(part.left) * edge.y - shorts_of(part.top) * edge.x - edge.offset;
    for (int y = part.top; y < part.bottom; y += 2, row += 2 * SUBPIXELS, row_start -= edge.x + edge.x) {
        Shorts in_rows[2] = {coverage_between(edge.top, edge.bottom, row),
                             coverage_between(edge.top, edge.bottom, row + SUBPIXELS)};
        UnsignedShorts across[2] = {row_start, row_start - edge.x}, column = first_column;
        for (int x = part.left; x < part.right; x++, column += SUBPIXELS) {
            Shorts in_columns = coverage_between(edge.left, edge.right, column);
            for (int i = 0; i < 2; across[i++] += edge.y) {
                Shorts amount = shorts_min(shorts_min(coverage_across(edge.radius, across[i]), in_columns), in_rows[i]);
                tiles->pixels[y + i][x] = shorts_max(tiles->pixels[y + i][x], amount);
            }
        }
    }
}

/// Turns BLOCK_SIDE pixels, each of all the tiles, into a row of bytes for each tile.
static inline void transpose_row(const Shorts *pixels, float width, int gain, uint8_t *rows) {
    Ints two_pixels[BLOCK_SIDE / 2];
    for (int i = 0; i < BLOCK_SIDE / 2; i++)
        two_pixels[i] = (Ints)((UnsignedShorts)scale_coverage(pixels[2 * i], width, gain) |
                               (UnsignedShorts)scale_coverage(pixels[2 * i + 1], width, gain) << 8);
    for (int half = 0; half < 2; half++)
        ints_store_interleaved(rows + half * LANES * BLOCK_SIDE,
                               (Ints)make_pairs(two_pixels[0] >> 16 * half, two_pixels[1] >> 16 * half),
                               (Ints)make_pairs(two_pixels[2] >> 16 * half, two_pixels[3] >> 16 * half));
}

/// Every tile gets the same number of rows, so that the branches are predicted.
static void merge_tiles(Brush *brush, const Splat *splats, int count, const Tiles *tiles) {
    enum { STEP = TILE_COUNT * BLOCK_SIDE };
    uint8_t strips[TILE_SIDE / BLOCK_SIDE][TILE_SIDE * STEP];
    for (int first = 0; first < tiles->width; first += BLOCK_SIDE)
        for (int row = 0; row < tiles->height; row++)
            transpose_row(tiles->pixels[row] + first, splats->style.width, brush->gain,
                          strips[first / BLOCK_SIDE] + row * STEP);
    for (int i = 0; i < count; i++) {
        PixelRect rect = {tiles->left[i], tiles->top[i], tiles->right[i], tiles->top[i] + tiles->height};
        rect = begin_splat(brush, splats + i, rect);
        for (int strip = 0; rect.left < rect.right && rect.top < rect.bottom; strip++, rect.left += BLOCK_SIDE)
            merge_rows(brush, splats + i, rect, strips[strip] + (rect.top - tiles->top[i]) * STEP + i * BLOCK_SIDE,
                       STEP);
    }
}

void KERNEL(splat_tiles)(Brush *brush, const Splat *splats, int count) {
    Tiles tiles;
    set_up_tiles(brush, splats, count, &tiles);
    for (int row = 0; row <= tiles.height; row++)
        for (int first = 0; first < tiles.width; first += BLOCK_SIDE)
            for (int i = 0; i < BLOCK_SIDE; i++) tiles.pixels[row][first + i] = (Shorts){0};
    // All the loops' limits are found first, so that a mispredicted one costs less.
    PixelRect parts[MAX_TILE_EDGES];
    for (int i = 0; i < splats->edge_count; i++) parts[i] = move_to_tiles(&tiles.edges[i], &tiles);
    for (int i = 0; i < splats->edge_count; i++) cover_edge(tiles.edges[i], parts[i], &tiles);
    merge_tiles(brush, splats, count, &tiles);
}
