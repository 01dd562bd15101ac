/// Stamps for swarms: dots from a table, and meshes a block at a time, with all their edges at once.
#include "render/raster/kernels/kernels.h"

/// In pixels. Larger meshes are quicker as strokes. A stamp has one depth, so among things that may hide it, only a
/// small one looks right.
enum { LARGEST_STAMP = 128, LARGEST_STAMP_IN_DEPTH = 16 };
/// Distances within a block are in these parts of a pixel; FAR is beyond any that matters, and still fits a short.
enum { PARTS = 256, FAR = 16000 };
enum { ROWS_PER_VECTOR = sizeof(Shorts) / sizeof(int16_t) / BLOCK, BLOCK_VECTORS = BLOCK / ROWS_PER_VECTOR };
/// How many edges share one word of flags.
enum { WORD = 16 };
/// How many dots ahead their rows are fetched.
enum { DOTS_AHEAD = 12 };
enum { DOT_WORK = 8, MESH_WORK = 8, EDGE_WORK = 8, BLOCK_WORK = 16 };

/// Points in eye space, with room to fill out the last vector.
typedef struct Chunk {
    float x[CHUNK], y[CHUNK], z[CHUNK];
} Chunk;

static inline void copy_place(Chunk *to, int to_index, const Chunk *from, int from_index) {
    to->x[to_index] = from->x[from_index];
    to->y[to_index] = from->y[from_index];
    to->z[to_index] = from->z[from_index];
}

static void load_chunk(const Swarm *swarm, size_t first, int count, LobVec3 offset, Chunk *restrict chunk) {
    const LobMatrix view = swarm->lens.view;
    const double *x = swarm->places.x + first, *y = swarm->places.y + first, *z = swarm->places.z + first;
    for (int i = 0; i < count; i++) {
        LobVec3 point = lob_vec3_add(moved_point(&view, lob_vec3(x[i], y[i], z[i])), offset);
        chunk->x[i] = (float)point.x;
        chunk->y[i] = (float)point.y;
        chunk->z[i] = (float)point.z;
    }
    for (size_t i = count; i < 2 * (size_t)count && first + i < swarm->places.count; i += 8) {
        __builtin_prefetch(x + i);
        __builtin_prefetch(y + i);
        __builtin_prefetch(z + i);
    }
    for (int i = count; i % LANES != 0; i++) chunk->x[i] = chunk->y[i] = chunk->z[i] = NAN;
}

/// A lens, in floats.
typedef struct Optics {
    bool is_ortho;
    float near, far, focal, center_x, center_y;
} Optics;

static Optics optics_of(const Lens *lens) {
    return (Optics){lens->is_ortho,     (float)lens->near,     (float)lens->far,
                    (float)lens->focal, (float)lens->center.x, (float)lens->center.y};
}

static inline Floats zoom_at(const Optics *optics, Floats z) {
    return optics->is_ortho ? floats_of(optics->focal) : -optics->focal / z;
}

static inline float nearness_at(const Optics *optics, float z) {
    return optics->is_ortho ? z : -1 / z;
}

// Dots.

/// Where a chunk's dots go: the top left pixel of each, and which of the table's it is, or -1 if it is out of sight.
typedef struct DotPlaces {
    int32_t x[CHUNK], y[CHUNK], phase[CHUNK];
} DotPlaces;

static void place_dots(const Swarm *swarm, Sheet *sheet, const Chunk *chunk, int count, DotPlaces *places) {
    const Optics optics = optics_of(&swarm->lens);
    // Measured from the margin's corner, so that truncating rounds down.
    float shift = BLOCK + 0.5f / DOT_PHASES - swarm->width / 2;
    float right = (float)(swarm->raster->width + BLOCK), bottom = (float)(swarm->raster->height + BLOCK);
    Floats far = floats_of(INFINITY), min_x = far, min_y = far, minus_max_x = far, minus_max_y = far;
    for (int i = 0; i < count; i += LANES) {
        Floats z = floats_load(chunk->z + i), zoom = zoom_at(&optics, z);
        Floats x = (optics.center_x + shift) + floats_load(chunk->x + i) * zoom;
        Floats y = (optics.center_y + shift) - floats_load(chunk->y + i) * zoom;
        Ints is_seen = (z <= -optics.near) & (z >= -optics.far) & (x >= 0) & (x < right) & (y >= 0) & (y < bottom);
        Ints fine_x = to_ints((Floats)((Ints)x & is_seen) * (float)DOT_PHASES);
        Ints fine_y = to_ints((Floats)((Ints)y & is_seen) * (float)DOT_PHASES);
        ints_store(places->x + i, fine_x / DOT_PHASES - BLOCK);
        ints_store(places->y + i, fine_y / DOT_PHASES - BLOCK);
        ints_store(places->phase + i,
                   ((fine_y & (DOT_PHASES - 1)) * DOT_PHASES + (fine_x & (DOT_PHASES - 1))) | ~is_seen);
        min_x = floats_min(floats_pick(is_seen, x, far), min_x);
        min_y = floats_min(floats_pick(is_seen, y, far), min_y);
        minus_max_x = floats_min(floats_pick(is_seen, -x, far), minus_max_x);
        minus_max_y = floats_min(floats_pick(is_seen, -y, far), minus_max_y);
    }
    if (least_lane(min_x) == INFINITY) return;
    sheet->touched = area_union(sheet->touched, (Area){(int)least_lane(min_x) - BLOCK, (int)least_lane(min_y) - BLOCK,
                                                       (int)-least_lane(minus_max_x), (int)-least_lane(minus_max_y)});
}

/// A dot is hidden or shown whole, by what lies at its middle.
static void add_dot_in_depth(const Swarm *swarm, Sheet *sheet, int x, int y, const Block *dot, float nearness) {
    const Raster *raster = swarm->raster;
    int middle = swarm->dot_side / 2;
    float shown = raster_visibility(raster, (int)clamped(x + middle, 0, raster->width - 1),
                                    (int)clamped(y + middle, 0, raster->height - 1), nearness, swarm->hidden);
    for (int row = 0; row < swarm->dot_side && shown > 0; row++) {
        uint8_t amounts[BLOCK];
        for (int i = 0; i < BLOCK; i += LANES)
            bytes_store(amounts + i, to_ints(to_floats(bytes_load(dot->rows[row] + i)) * shown + 0.5f));
        add_eight_bytes(sheet->origin + (y + row) * (ptrdiff_t)swarm->stride + x, amounts);
    }
}

static inline void add_dots(const Swarm *swarm, uint8_t *origin, const DotPlaces *places, int count, int side) {
    ptrdiff_t stride = (ptrdiff_t)swarm->stride;
    for (int i = 0; i < count; i++) {
        for (int row = 0; row < side && i + DOTS_AHEAD < count; row++)
            __builtin_prefetch(origin + (places->y[i + DOTS_AHEAD] + row) * stride + places->x[i + DOTS_AHEAD], 1);
        if (places->phase[i] < 0) continue;
        uint8_t *sums = origin + places->y[i] * stride + places->x[i];
        const Block *dot = &swarm->dots[places->phase[i]];
        for (int row = 0; row < side; row++) add_eight_bytes(sums + row * stride, dot->rows[row]);
    }
}

void KERNEL(stamp_dots)(const Swarm *swarm, Sheet *sheet, size_t first, int count) {
    Chunk chunk;
    DotPlaces places;
    load_chunk(swarm, first, count, lob_vec3(0, 0, 0), &chunk);
    place_dots(swarm, sheet, &chunk, count, &places);
    sheet->work += count * DOT_WORK;
    // The usual sizes get loops of their own, with no count to keep.
    if (swarm->hidden == HIDDEN_SHOW && swarm->dot_side == 2) add_dots(swarm, sheet->origin, &places, count, 2);
    else if (swarm->hidden == HIDDEN_SHOW && swarm->dot_side == 3) add_dots(swarm, sheet->origin, &places, count, 3);
    else if (swarm->hidden == HIDDEN_SHOW) add_dots(swarm, sheet->origin, &places, count, swarm->dot_side);
    else {
        const Optics optics = optics_of(&swarm->lens);
        for (int i = 0; i < count; i++)
            if (places.phase[i] >= 0)
                add_dot_in_depth(swarm, sheet, places.x[i], places.y[i], &swarm->dots[places.phase[i]],
                                 nearness_at(&optics, chunk.z[i]));
    }
}

// Meshes. Each lane works on a copy of its own, so nothing waits on a neighbour and few branches are guessed wrong.

/// Blocks that wait to be stamped: where each one's copy of the mesh is, and its own top left pixel.
typedef struct Queue {
    int count;
    Chunk places;
    int32_t left[CHUNK], top[CHUNK];
} Queue;

typedef struct Pixel {
    Floats x, y;
} Pixel;

static inline Pixel place_vertex(const Swarm *swarm, const Optics *optics, const Chunk *places, int first, int vertex) {
    Floats zoom = zoom_at(optics, swarm->mesh.z[vertex] + floats_load(places->z + first));
    return (Pixel){optics->center_x + (swarm->mesh.x[vertex] + floats_load(places->x + first)) * zoom,
                   optics->center_y - (swarm->mesh.y[vertex] + floats_load(places->y + first)) * zoom};
}

/// An edge's coverage is the least of three ramps: across it, from its start and from its end. Like a stroke's, they
/// run over one pixel along the nearer axis. `x` and `y` are its direction in PARTS a pixel, and the others are in
/// PARTS at the middle of the block. Each is a short, twice over.
typedef struct Ramps {
    Ints x, y, reach, across, from_start, from_end;
} Ramps;

static inline Ints rounded_pair(Floats values) {
    return twice_over(to_ints(values + (FAR + 0.5f)) - FAR);
}

/// Returns the lanes in which the edge may touch the block.
static inline Ints find_ramps(Pixel start, Pixel end, Pixel middle, float width, Ramps *ramps) {
    // An edge seen end on still needs a direction.
    Floats run_x = end.x - start.x + 1e-9f, run_y = end.y - start.y;
    Floats scale = (float)PARTS / floats_max(floats_max(floats_abs(run_x), floats_abs(run_y)), floats_of(1e-12f));
    Floats x = run_x * scale, y = run_y * scale;
    Floats reach = (floats_sqrt(x * x + y * y) * width + (float)PARTS) * 0.5f;
    Floats over = middle.x - start.x, down = middle.y - start.y;
    Floats along = over * x + down * y, across = over * y - down * x;
    // Square ends that reach as far as round ones would make small shapes look swollen at the corners.
    Floats from_start = along + reach * 0.75f, from_end = (x * run_x + y * run_y) - along + reach * 0.75f;
    *ramps = (Ramps){rounded_pair(x),
                     rounded_pair(y),
                     rounded_pair(reach),
                     rounded_pair(floats_clamp(across, -FAR, FAR)),
                     rounded_pair(floats_clamp(from_start, -FAR, FAR)),
                     rounded_pair(floats_clamp(from_end, -FAR, FAR))};
    Floats least = floats_min(reach - floats_abs(across), floats_min(from_start, from_end));
    return least + (floats_abs(x) + floats_abs(y) + 1) * (BLOCK / 2.0f) > 0;
}

typedef struct Amounts {
    Shorts vectors[BLOCK_VECTORS];
} Amounts;

static inline void cover_edge(const Ramps *ramps, int lane, Amounts *amounts) {
    const Shorts columns = (Shorts)SHORT_COLUMNS - BLOCK / 2, rows = (Shorts)SHORT_ROWS - BLOCK / 2;
    Shorts x = spread_pair(&ramps->x, lane), y = spread_pair(&ramps->y, lane), reach = spread_pair(&ramps->reach, lane);
    Shorts along = columns * x + rows * y, across = columns * y - rows * x + spread_pair(&ramps->across, lane);
    Shorts from_start = spread_pair(&ramps->from_start, lane) + along;
    Shorts from_end = spread_pair(&ramps->from_end, lane) - along;
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        Shorts amount = shorts_min(reach - shorts_abs(across), shorts_min(from_start, from_end));
        amounts->vectors[i] = shorts_max(amounts->vectors[i], amount);
        across -= x * ROWS_PER_VECTOR;
        from_start += y * ROWS_PER_VECTOR;
        from_end -= y * ROWS_PER_VECTOR;
    }
}

static void hide_block(const Swarm *swarm, Block *block, int left, int top, float nearness) {
    const Raster *raster = swarm->raster;
    for (int row = 0; row < BLOCK && top + row < raster->height; row++)
        for (int i = 0; i < BLOCK; i += LANES) {
            Floats shown =
                visibility(raster, (top + row) * raster->stride + left + i, floats_of(nearness), swarm->hidden);
            bytes_store(block->rows[row] + i, to_ints(to_floats(bytes_load(block->rows[row] + i)) * shown + 0.5f));
        }
}

static inline void add_block(const Swarm *swarm, const Optics *optics, const Queue *queue, int index,
                             const Amounts *amounts, uint8_t *sums) {
    typedef uint16_t Unsigned __attribute__((vector_size(sizeof(Shorts))));
    size_t stride = swarm->stride;
    Block block;
    Shorts peak = (Shorts){0} + (int16_t)(swarm->width < 1 ? swarm->width * PARTS : PARTS);
    for (int i = 0; i < BLOCK_VECTORS; i++)
        shorts_store_high(
            (uint8_t *)&block + i * ROWS_PER_VECTOR * BLOCK,
            (Shorts)((Unsigned)shorts_min(amounts->vectors[i], peak) * (uint16_t)swarm->gain + PARTS / 2));
    if (swarm->hidden != HIDDEN_SHOW)
        hide_block(swarm, &block, queue->left[index], queue->top[index],
                   nearness_at(optics, queue->places.z[index] + swarm->mesh.radius));
    for (int row = 0; row < BLOCK; row++) add_eight_bytes(sums + row * stride, block.rows[row]);
}

/// Stamps the LANES blocks from `first` on, and returns how many edges it drew.
static inline int stamp_blocks(const Swarm *swarm, const Optics *optics, const Queue *queue, int first,
                               uint8_t *origin) {
    const StampMesh *mesh = &swarm->mesh;
    Pixel vertices[MAX_STAMP_PARTS];
    for (int i = 0; i < mesh->vertex_count; i++) vertices[i] = place_vertex(swarm, optics, &queue->places, first, i);
    Pixel middle = {to_floats(ints_load(queue->left + first)) + (BLOCK / 2.0f + 0.5f),
                    to_floats(ints_load(queue->top + first)) + (BLOCK / 2.0f + 0.5f)};
    Ramps ramps[MAX_STAMP_PARTS];
    Ints touching[MAX_STAMP_PARTS / WORD]; // a bit for each edge
    for (int word = 0; word * WORD < mesh->edge_count; word++) {
        touching[word] = (Ints){0};
        for (int i = word * WORD, bit = 1; i < mesh->edge_count && bit < 1 << WORD; i++, bit *= 2)
            touching[word] |= bit & find_ramps(vertices[mesh->edges[i].a], vertices[mesh->edges[i].b], middle,
                                               swarm->width, ramps + i);
    }
    int drawn = 0;
    for (int lane = 0; lane < LANES && first + lane < queue->count; lane++) {
        uint8_t *sums = origin + queue->top[first + lane] * swarm->stride + queue->left[first + lane];
        for (int row = 0; row < BLOCK; row++) __builtin_prefetch(sums + row * swarm->stride, 1);
        Amounts amounts = {0};
        int before = drawn;
        for (int word = 0; word * WORD < mesh->edge_count; word++)
            for (unsigned edges = touching[word][lane]; edges; edges &= edges - 1, drawn++)
                cover_edge(&ramps[word * WORD + __builtin_ctz(edges)], lane, &amounts);
        if (drawn > before) add_block(swarm, optics, queue, first + lane, &amounts, sums);
    }
    return drawn;
}

static void empty_queue(const Swarm *swarm, Sheet *sheet, Queue *queue) {
    const Optics optics = optics_of(&swarm->lens);
    for (int i = queue->count; i % LANES != 0; i++) {
        copy_place(&queue->places, i, &queue->places, 0);
        queue->left[i] = queue->top[i] = 0;
    }
    int edges = 0;
    for (int i = 0; i < queue->count; i += LANES) edges += stamp_blocks(swarm, &optics, queue, i, sheet->origin);
    sheet->work += edges * EDGE_WORK + queue->count * (BLOCK_WORK + swarm->mesh.edge_count / 2.0);
    queue->count = 0;
}

/// `area` lies within the picture, and is not empty.
static inline bool is_full(const Swarm *swarm, Area area) {
    if (!swarm->open_blocks) return false;
    unsigned left = (unsigned)area.left / BLOCK, right = (unsigned)(area.right + BLOCK - 1) / BLOCK;
    const int32_t *above = swarm->open_blocks + (unsigned)area.top / BLOCK * (swarm->block_columns + 1);
    const int32_t *below =
        swarm->open_blocks + (unsigned)(area.bottom + BLOCK - 1) / BLOCK * (swarm->block_columns + 1);
    return below[right] - below[left] == above[right] - above[left];
}

static inline void queue_blocks(const Swarm *swarm, Sheet *sheet, Queue *queue, const Chunk *places, int index,
                                Area area) {
    // On the picture's own blocks, a large stamp can skip each one that is full.
    bool is_aligned = area.right - area.left > 2 * BLOCK;
    if (is_aligned) area = (Area){area.left & -BLOCK, area.top & -BLOCK, area.right, area.bottom};
    int right = 0, bottom = 0;
    for (int top = area.top; top < area.bottom; bottom = top += BLOCK)
        for (int left = area.left; left < area.right; right = left += BLOCK) {
            if (is_aligned && is_full(swarm, (Area){left, top, left + 1, top + 1})) continue;
            copy_place(&queue->places, queue->count, places, index);
            queue->left[queue->count] = left;
            queue->top[queue->count] = top;
            if (++queue->count == CHUNK) empty_queue(swarm, sheet, queue);
        }
    sheet->touched = area_union(sheet->touched, (Area){area.left, area.top, right, bottom});
}

/// The pixels that each of LANES copies may touch, and whether it is small enough for a stamp.
typedef struct Outlines {
    Ints left, top, right, bottom, fits;
} Outlines;

/// As `pixel_from`.
static inline Ints pixels_from(Floats edges, int max) {
    Floats places = floats_clamp(edges - 0.5f, 0, (float)max);
    return to_ints(places) - (to_floats(to_ints(places)) < places);
}

static inline Outlines find_outlines(const Swarm *swarm, const Optics *optics, const Chunk *places, int first) {
    Pixel min = {floats_of(INFINITY), floats_of(INFINITY)}, max = {-min.x, -min.y};
    for (int i = 0; i < swarm->mesh.vertex_count; i++) {
        Pixel vertex = place_vertex(swarm, optics, places, first, i);
        min = (Pixel){floats_min(vertex.x, min.x), floats_min(vertex.y, min.y)};
        max = (Pixel){floats_max(vertex.x, max.x), floats_max(vertex.y, max.y)};
    }
    float largest = swarm->hidden == HIDDEN_SHOW ? LARGEST_STAMP : LARGEST_STAMP_IN_DEPTH;
    float reach = (swarm->width + 1) / 2;
    int width = swarm->raster->width, height = swarm->raster->height;
    return (Outlines){pixels_from(min.x - reach, width), pixels_from(min.y - reach, height),
                      pixels_from(max.x + reach, width), pixels_from(max.y + reach, height),
                      (max.x - min.x <= largest) & (max.y - min.y <= largest)};
}

static inline bool is_open(const Swarm *swarm, Area area) {
    return area.left < area.right && area.top < area.bottom && !is_full(swarm, area);
}

/// What the bounding spheres of a chunk's meshes may cover, and whether they lie between the near and far planes:
/// 1 if wholly, -1 if not at all, else 0.
typedef struct Extents {
    int32_t left[CHUNK], top[CHUNK], right[CHUNK], bottom[CHUNK], depth[CHUNK];
} Extents;

static void find_extents(const Swarm *swarm, const Optics *optics, const Chunk *chunk, int count, Extents *extents) {
    float radius = swarm->mesh.radius, margin = swarm->width / 2 + 2;
    float width = (float)swarm->raster->width, height = (float)swarm->raster->height;
    for (int i = 0; i < count; i += LANES) {
        Floats z = floats_load(chunk->z + i), x = floats_load(chunk->x + i), y = -floats_load(chunk->y + i);
        Floats near = zoom_at(optics, z + radius), far = zoom_at(optics, z - radius);
        Floats left = floats_min((x - radius) * near, (x - radius) * far) + (optics->center_x - margin);
        Floats right = floats_max((x + radius) * near, (x + radius) * far) + (optics->center_x + margin);
        Floats top = floats_min((y - radius) * near, (y - radius) * far) + (optics->center_y - margin);
        Floats bottom = floats_max((y + radius) * near, (y + radius) * far) + (optics->center_y + margin);
        ints_store(extents->left + i, to_ints(floats_clamp(left, 0, width)));
        ints_store(extents->right + i, to_ints(floats_clamp(right, 0, width)));
        ints_store(extents->top + i, to_ints(floats_clamp(top, 0, height)));
        ints_store(extents->bottom + i, to_ints(floats_clamp(bottom, 0, height)));
        Ints is_within = (z + radius <= -optics->near) & (z - radius >= -optics->far);
        ints_store(extents->depth + i, (is_within & 1) | (z - radius > -optics->near) | (z + radius < -optics->far));
    }
}

/// Moves the meshes that may show to the front of the chunk, notes where each was, and counts them.
static int keep_candidates(const Swarm *swarm, const Optics *optics, Chunk *chunk, int count, uint8_t *large,
                           int *indices) {
    Extents extents;
    find_extents(swarm, optics, chunk, count, &extents);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        large[i] = extents.depth[i] == 0;
        copy_place(chunk, kept, chunk, i);
        indices[kept] = i;
        kept += extents.depth[i] > 0 &&
                is_open(swarm, (Area){extents.left[i], extents.top[i], extents.right[i], extents.bottom[i]});
    }
    return kept;
}

void KERNEL(stamp_meshes)(const Swarm *swarm, Sheet *sheet, size_t first, int count) {
    const Optics optics = optics_of(&swarm->lens);
    Chunk chunk;
    Queue queue;
    int indices[CHUNK];
    queue.count = 0;
    load_chunk(swarm, first, count, swarm->mesh.center, &chunk);
    int kept = keep_candidates(swarm, &optics, &chunk, count, swarm->large + first, indices);
    sheet->work += count * MESH_WORK + kept * swarm->mesh.vertex_count;
    for (int i = 0; i < kept; i += LANES) {
        Outlines outlines = find_outlines(swarm, &optics, &chunk, i);
        for (int lane = 0; lane < LANES && i + lane < kept; lane++) {
            Area area = {outlines.left[lane], outlines.top[lane], outlines.right[lane], outlines.bottom[lane]};
            if (!is_open(swarm, area)) continue;
            if (outlines.fits[lane]) queue_blocks(swarm, sheet, &queue, &chunk, i + lane, area);
            else swarm->large[first + indices[i + lane]] = true;
        }
    }
    empty_queue(swarm, sheet, &queue);
}
