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
    BLOCK = 8, ///< Stamps are made in squares of this side, and sheets have a margin of it all round.
    CHUNK = 256,
    DOT_PHASES = 8, ///< Places within a pixel, along each axis.
    MAX_STAMP_PARTS = 512,
    MAX_STAMP_LINE_WIDTH = 16,
};

typedef struct Block {
    uint8_t rows[BLOCK][BLOCK];
} Block;

/// A mesh turned into eye space.
typedef struct StampMesh {
    int vertex_count, edge_count;
    float x[MAX_STAMP_PARTS], y[MAX_STAMP_PARTS], z[MAX_STAMP_PARTS];
    const LobEdge *edges;
    LobVec3 center;
    float radius;
} StampMesh;

struct Swarm {
    const Raster *raster;
    Lens lens;
    Places places;
    float width;
    int gain;       ///< What a whole pixel of one stamp adds, up to 255.
    Hidden hidden;  ///< HIDDEN_SHOW if there is nothing to hide behind.
    size_t stride;  ///< Of sheets.
    uint8_t *large; ///< For each particle, set to whether it is in view but no stamp will do for it.

    /// For each corner of the picture's blocks, how many of those above and to the left are not full. May be NULL.
    const int32_t *open_blocks;
    int block_columns, block_rows;

    StampMesh mesh;
    int dot_side;
    Block dots[DOT_PHASES * DOT_PHASES];
};

struct Sheet {
    uint8_t *origin; ///< The picture's top left pixel.
    Area touched;    ///< It may reach into the margin, and is empty while `left` exceeds `right`.
    double work;
};

static inline Area area_union(Area a, Area b) {
    return (Area){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                  a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

#endif
