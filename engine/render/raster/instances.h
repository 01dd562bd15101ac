/// Very many small instances of one colour: a dot or a splat for each particle.
///
/// Their coverage is added with saturation. Such sums do not depend on order, so the instances may be taken in any
/// order and by any thread. A saturated pixel cannot change, so splats on saturated blocks are skipped, and a dense
/// cloud costs little more than its edge.
#ifndef RENDER_RASTER_INSTANCES_H
#define RENDER_RASTER_INSTANCES_H

#include "render/raster/splats.h"

#include <limits.h>

enum {
    CHUNK_SIZE = 256,  ///< Instances that a thread takes at a time.
    MAX_DOT_SIDE = 32, ///< In pixels: a multiple of BLOCK_SIDE.
    DOT_PHASES = 8,    ///< Subpixel positions of a dot, along each axis.
};

/// What the kernels need to know about one command.
typedef struct Instances {
    const Raster *raster;
    Projection projection;
    Positions positions;
    LineStyle style; ///< `hidden` is HIDDEN_SHOW if there is nothing to hide behind.
    int gain;        ///< What one fully covered pixel adds, up to 255.
} Instances;

static inline Instances instances_new(const Raster *raster, const Projection *projection, Positions positions,
                                      LineStyle style) {
    // Translucent instances add up where they overlap. Coverage is linear in light, and this curve makes it look like
    // `alpha` on a dark background.
    double alpha = argb_alpha(style.color) / 255.0;
    style.color = argb_with_alpha(style.color, 255);
    if (!raster_has_depth(raster)) style.hidden = HIDDEN_SHOW;
    return (Instances){raster, *projection, positions, style, (int)ceil(255 * alpha * (0.25 + 0.75 * alpha))};
}

/// Instance positions in eye space.
typedef struct Chunk {
    float x[CHUNK_SIZE], y[CHUNK_SIZE], z[CHUNK_SIZE];
} Chunk;

static inline int dot_row_size(int side) {
    return (side + BLOCK_SIDE - 1) & -BLOCK_SIDE;
}

struct Dots {
    Instances instances;
    size_t stride; ///< Bytes in a row of an accumulation buffer.
    int side;      ///< Of the square that holds a dot at any phase, in pixels.
    /// A dot for each phase, end to end. Each has `side` rows of `dot_row_size(side)` bytes.
    uint8_t phases[DOT_PHASES * DOT_PHASES * MAX_DOT_SIDE * MAX_DOT_SIDE];
};

/// One thread's sums of the coverage of dots, with a margin of MAX_DOT_SIDE pixels all round the picture.
struct AccumulationBuffer {
    uint8_t *origin; ///< The picture's top left pixel.
    PixelRect dirty; ///< Bounds of what was written, margin included.
};

struct MeshInstances {
    Instances instances;
    /// Already turned into eye space, and relative to `center`, the centre of the mesh's bounding sphere.
    EdgeGroup edges[MAX_SPLAT_EDGES / EDGE_GROUP_SIZE];
    LobVec3 center;
    Splat splat;          ///< All that the instances share.
    float max_side;       ///< As `Splat.side`. Larger instances are drawn as lines.
    uint8_t *needs_lines; ///< Output, for each instance: true if it cannot be splatted and must be drawn as lines.
    /// A summed-area table: for each block corner, the unsaturated blocks above it and to its left. May be NULL.
    const int32_t *unsaturated_table;
    int block_columns, block_rows;
};

/// Those instances of a chunk that may change a pixel: the centre and `Splat.side` of each, and the rows that it may
/// touch.
struct CulledChunk {
    int count;
    float cost;
    PixelRect bounds;
    Chunk centers;
    float sides[CHUNK_SIZE];
    int32_t top[CHUNK_SIZE], bottom[CHUNK_SIZE];
};

#define EMPTY_RECT ((PixelRect){INT_MAX, INT_MAX, INT_MIN, INT_MIN})

static inline PixelRect rect_union(PixelRect a, PixelRect b) {
    return (PixelRect){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                       a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline double pixel_count(PixelRect rect) {
    return rect.left < rect.right ? (double)(rect.right - rect.left) * (rect.bottom - rect.top) : 0;
}

#endif
