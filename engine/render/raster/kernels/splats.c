/// Draws splats. Small ones wait in queues for others of the same mesh, to be drawn as tiles. Within a layer their
/// order does not matter, so each may wait for those that look most like it.
#include "render/raster/kernels/edges.h"

enum { QUEUE_COUNT = 16, PREFETCH_DISTANCE = 16 };
/// Fewer splats than this are quicker to draw one by one than as tiles.
enum { MIN_TILES = TILE_COUNT / 3 };
/// With this many splats, marking all of a band as covered is quicker than marking each splat's rows.
enum { MANY_SPLATS = 200 };

typedef struct Queues {
    int counts[QUEUE_COUNT];
    Splat splats[QUEUE_COUNT][TILE_COUNT];
} Queues;

static Brush brush_new(Band *band, const Projection *projection, int gain) {
    Brush brush = {band, float_projection(projection), (int)projection->center.x, (int)projection->center.y, gain};
    brush.projection.focal *= SUBPIXELS;
    brush.projection.center_x = (float)((projection->center.x - brush.origin_x - 0.5) * SUBPIXELS);
    brush.projection.center_y = (float)((projection->center.y - brush.origin_y - 0.5) * SUBPIXELS);
    return brush;
}

static void flush_queue(Brush *brush, Queues *queues, unsigned index) {
    int count = queues->counts[index];
    if (count >= MIN_TILES) KERNEL(splat_tiles)(brush, queues->splats[index], count);
    else
        for (int i = 0; i < count; i++) KERNEL(splat_blocks)(brush, &queues->splats[index][i]);
    queues->counts[index] = 0;
}

static void flush_queues(Brush *brush, Queues *queues) {
    for (unsigned i = 0; i < QUEUE_COUNT; i++) flush_queue(brush, queues, i);
}

static inline bool fits_in_tile(float side, int edge_count) {
    return side < TILE_SIDE && edge_count <= MAX_TILE_EDGES;
}

/// Splats of one mesh look alike if they are much the same size, and on the same side of the picture.
static inline unsigned queue_for(float side, float x, int edge_count) {
    return ((unsigned)(int)(side / 2) * 2 + (x > 0) + (unsigned)edge_count / 4 * 7) % QUEUE_COUNT;
}

static inline bool can_share_tiles(const Splat *a, const Splat *b) {
    return a->edges == b->edges && a->style.width == b->style.width && a->style.hidden == b->style.hidden;
}

/// It is drawn after all that is in the queue.
static inline void enqueue(Brush *brush, Queues *queues, unsigned index, const Splat *splat) {
    Splat *queue = queues->splats[index];
    bool fits = fits_in_tile(splat->side, splat->edge_count);
    if (queues->counts[index] > 0 && !(fits && can_share_tiles(queue, splat))) flush_queue(brush, queues, index);
    if (fits) queue[queues->counts[index]++] = *splat;
    else KERNEL(splat_blocks)(brush, splat);
    if (queues->counts[index] == TILE_COUNT) flush_queue(brush, queues, index);
}

/// The splats are all of one layer, and the queues are left empty.
static void cover_layer(Brush *brush, Queues *queues, const Splat *splats, const uint16_t *indices, int count) {
    flush_queues(brush, queues);
    enter_layer(brush, &splats[indices[0]].style);
    brush->marks_rows = count < MANY_SPLATS;
    if (!brush->marks_rows) band_cover_all(brush->band);
    for (int i = 0; i < count; i++) {
        const Splat *splat = splats + indices[i];
        if (!fits_in_tile(splat->side, splat->edge_count)) KERNEL(splat_blocks)(brush, splat);
        else enqueue(brush, queues, queue_for(splat->side, splat->center[0], splat->edge_count), splat);
    }
    flush_queues(brush, queues);
    brush->marks_rows = true;
}

static inline void prefetch_splat(const Splat *splat) {
    __builtin_prefetch(splat);
    __builtin_prefetch(&splat->style.layer);
}

void KERNEL(cover_splats)(Band *band, const Projection *projection, const Splat *splats, const uint16_t *indices,
                          int count, LineStyle *layer) {
    Brush brush = brush_new(band, projection, 255);
    brush.layer = *layer;
    brush.marks_rows = true;
    Queues queues;
    memset(queues.counts, 0, sizeof queues.counts);
    for (int first = 0, end = 0; first < count; first = end) {
        for (; end < count && splats[indices[end]].style.layer == splats[indices[first]].style.layer; end++)
            if (end + PREFETCH_DISTANCE < count) prefetch_splat(splats + indices[end + PREFETCH_DISTANCE]);
        if (end - first > TILE_COUNT) cover_layer(&brush, &queues, splats, indices + first, end - first);
        else // Short layers share one queue, which keeps them in order.
            for (int i = first; i < end; i++) enqueue(&brush, &queues, 0, splats + indices[i]);
    }
    flush_queue(&brush, &queues, 0);
    *layer = brush.layer;
}

/// A bit for each of 64 instances, from `first` on, that may touch the band.
static inline uint64_t find_in_band(const CulledChunk *chunk, int first, PixelRect rect) {
    uint64_t touching = 0;
    for (int i = first; i < first + 64 && i < chunk->count; i += LANES) {
        Ints touches = (ints_load(chunk->top + i) < rect.bottom) & (ints_load(chunk->bottom + i) > rect.top);
        touching |= (uint64_t)lane_bits(touches) << (i - first);
    }
    return touching;
}

/// `like` has all that the instances share.
static inline void add_instance(Brush *brush, Queues *queues, const Splat *like, const CulledChunk *chunk, int i) {
    unsigned index = queue_for(chunk->sides[i], chunk->centers.x[i], like->edge_count);
    Splat *splat = &queues->splats[index][queues->counts[index]];
    *splat = *like;
    splat->center[0] = chunk->centers.x[i];
    splat->center[1] = chunk->centers.y[i];
    splat->center[2] = chunk->centers.z[i];
    if (!fits_in_tile(chunk->sides[i], like->edge_count)) KERNEL(splat_blocks)(brush, splat);
    else if (++queues->counts[index] == TILE_COUNT) flush_queue(brush, queues, index);
}

void KERNEL(add_instances)(Band *band, const MeshInstances *meshes, const CulledChunk *chunks, int chunk_count) {
    Brush brush = brush_new(band, &meshes->instances.projection, meshes->instances.gain);
    brush.is_for_instances = true;
    brush.layer = meshes->instances.style;
    brush.marks_rows = meshes->instances.positions.count < MANY_SPLATS;
    if (!brush.marks_rows) band_cover_all(band);
    Queues queues;
    memset(queues.counts, 0, sizeof queues.counts);
    for (const CulledChunk *chunk = chunks; chunk < chunks + chunk_count; chunk++)
        for (int first = 0; first < chunk->count; first += 64)
            for (uint64_t touching = find_in_band(chunk, first, band->rect); touching; touching &= touching - 1)
                add_instance(&brush, &queues, &meshes->splat, chunk, first + __builtin_ctzll(touching));
    flush_queues(&brush, &queues);
}
