/// Splatting: the fast path for very many small instances of one colour.
///
/// An instance's coverage, its *splat*, is added with saturation to an accumulation buffer. Such sums do not depend on
/// order. So each thread has its own buffer and takes whichever instances come next, and the pixels are the same for
/// any number of threads. A saturated pixel cannot change, so splats on saturated blocks are skipped, and a dense cloud
/// costs little more than its edge.
#ifndef RENDER_RASTER_INSTANCES_H
#define RENDER_RASTER_INSTANCES_H

#include "render/project/projection.h"
#include "render/raster/raster.h"

enum {
    BLOCK_SIDE = 8,            ///< Splats are drawn in square blocks of this many pixels a side.
    CHUNK_SIZE = 256,          ///< Instances that a thread takes at a time.
    DOT_PHASES = 8,            ///< Subpixel positions of a dot, along each axis.
    MAX_SPLAT_ELEMENTS = 512,  ///< The limit on a mesh's vertices, and on its edges.
    MAX_SPLAT_LINE_WIDTH = 16, ///< In pixels.
};

typedef struct Block {
    uint8_t rows[BLOCK_SIDE][BLOCK_SIDE];
} Block;

/// A mesh rotated into eye space. Its vertices are relative to `center`, the centre of its bounding sphere.
typedef struct SplatMesh {
    int vertex_count, edge_count;
    float x[MAX_SPLAT_ELEMENTS], y[MAX_SPLAT_ELEMENTS], z[MAX_SPLAT_ELEMENTS];
    const LobEdge *edges;
    LobVec3 center;
    float radius;
} SplatMesh;

/// What the splat kernels need to know about one command.
struct Instances {
    const Raster *raster;
    Projection projection;
    Positions positions;
    float width;
    int gain;             ///< What one fully covered pixel adds, up to 255.
    HiddenMode hidden;    ///< HIDDEN_SHOW if there is nothing to hide behind.
    size_t stride;        ///< Bytes in a row of an accumulation buffer.
    uint8_t *needs_lines; ///< Output, for each instance: true if it cannot be splatted and must be drawn as lines.

    /// A summed-area table: for each block corner, the unsaturated blocks above it and to its left. May be NULL.
    const int32_t *unsaturated_table;
    int block_columns, block_rows;

    SplatMesh mesh;
    int dot_side;
    Block dots[DOT_PHASES * DOT_PHASES];
};

/// One thread's sums of coverage, with a margin of BLOCK_SIDE pixels all round the picture.
struct AccumulationBuffer {
    uint8_t *origin; ///< The picture's top left pixel.
    PixelRect dirty; ///< Bounds of what was written, margin included. Empty while `left` exceeds `right`.
    double cost;
};

static inline PixelRect rect_union(PixelRect a, PixelRect b) {
    return (PixelRect){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                       a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

#endif
