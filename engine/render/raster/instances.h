/// The quick way to draw very many small things of one colour.
///
/// Each is a *stamp* of coverage, added to a *sheet* with saturation. Such sums do not depend on order, so every thread
/// has a sheet of its own and takes whichever particles come next, and the pixels are still the same for any number of
/// threads. Nor can anything change where the sum is already full, so stamps there are skipped: a crowd costs little
/// more than its fringe.
#ifndef RENDER_RASTER_INSTANCES_H
#define RENDER_RASTER_INSTANCES_H

#include "render/project/projection.h"
#include "render/raster/raster.h"

enum {
    BLOCK_SIDE = 8, ///< Stamps are made in squares of this side, and sheets have a margin of it all round.
    CHUNK_SIZE = 256,
    DOT_PHASES = 8, ///< Places within a pixel, along each axis.
    MAX_SPLAT_ELEMENTS = 512,
    MAX_SPLAT_LINE_WIDTH = 16,
};

typedef struct Block {
    uint8_t rows[BLOCK_SIDE][BLOCK_SIDE];
} Block;

/// A mesh turned into eye space.
typedef struct SplatMesh {
    int vertex_count, edge_count;
    float x[MAX_SPLAT_ELEMENTS], y[MAX_SPLAT_ELEMENTS], z[MAX_SPLAT_ELEMENTS];
    const LobEdge *edges;
    LobVec3 center;
    float radius;
} SplatMesh;

struct Instances {
    const Raster *raster;
    Projection projection;
    Positions positions;
    float width;
    int gain;             ///< What a whole pixel of one stamp adds, up to 255.
    HiddenMode hidden;    ///< HIDDEN_SHOW if there is nothing to hide behind.
    size_t stride;        ///< Of sheets.
    uint8_t *needs_lines; ///< For each particle, set to whether it is in view but no stamp will do for it.

    /// For each corner of the picture's blocks, how many of those above and to the left are not full. May be NULL.
    const int32_t *unsaturated_table;
    int block_columns, block_rows;

    SplatMesh mesh;
    int dot_side;
    Block dots[DOT_PHASES * DOT_PHASES];
};

struct AccumulationBuffer {
    uint8_t *origin; ///< The picture's top left pixel.
    PixelRect dirty; ///< It may reach into the margin, and is empty while `left` exceeds `right`.
    double cost;
};

static inline PixelRect rect_union(PixelRect a, PixelRect b) {
    return (PixelRect){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                       a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

#endif
