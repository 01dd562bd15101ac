/// Stamps for swarms: dots from a table, and meshes a block at a time, with all their edges at once.
#include "render/kernels/kernels.h"

/// In pixels. Larger meshes are quicker as strokes. A stamp has one depth, so among things that may hide it, only a
/// small one looks right.
enum { LARGEST_STAMP = 128, LARGEST_STAMP_IN_DEPTH = 16 };
/// Distances within a block are in these parts of a pixel; FAR is beyond any that matters, and still fits a short.
enum { PARTS = 256, FAR = 16000 };
enum { ROWS_PER_VECTOR = sizeof(Shorts) / sizeof(int16_t) / BLOCK, BLOCK_VECTORS = BLOCK / ROWS_PER_VECTOR };
/// How many dots ahead their rows are fetched.
enum { DOTS_AHEAD = 12 };
enum { DOT_WORK = 8, MESH_WORK = 8, EDGE_WORK = 8, BLOCK_WORK = 16 };

/// Points in eye space, with room to fill out the last vector.
typedef struct Chunk {
    float x[CHUNK], y[CHUNK], z[CHUNK];
} Chunk;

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

// Meshes.

/// One copy of the mesh on the picture. An edge's coverage is the least of three ramps: across it, from its start and
/// from its end. Like a stroke's, they run over one pixel along the nearer axis.
typedef struct Figure {
    float x[MAX_STAMP_PARTS], y[MAX_STAMP_PARTS]; ///< The vertices.
    float nearness;
    // By edge. `along_x` and `along_y` are in PARTS a pixel, and the other lengths in PARTS.
    float start_x[MAX_STAMP_PARTS], start_y[MAX_STAMP_PARTS], along_x[MAX_STAMP_PARTS], along_y[MAX_STAMP_PARTS];
    float length[MAX_STAMP_PARTS], reach[MAX_STAMP_PARTS];
    int32_t whole_x[MAX_STAMP_PARTS], whole_y[MAX_STAMP_PARTS], whole_reach[MAX_STAMP_PARTS];
} Figure;

typedef struct Bounds {
    float left, top, right, bottom;
} Bounds;

static inline Bounds place_vertices(const Swarm *swarm, const Optics *optics, const float place[3], Figure *figure) {
    const StampMesh *mesh = &swarm->mesh;
    Floats far = floats_of(INFINITY), min_x = far, min_y = far, minus_max_x = far, minus_max_y = far;
    for (int i = 0; i < mesh->vertex_count; i += LANES) {
        Floats zoom = zoom_at(optics, floats_load(mesh->z + i) + place[2]);
        Floats x = optics->center_x + (floats_load(mesh->x + i) + place[0]) * zoom;
        Floats y = optics->center_y - (floats_load(mesh->y + i) + place[1]) * zoom;
        floats_store(figure->x + i, x);
        floats_store(figure->y + i, y);
        min_x = floats_min(x, min_x);
        min_y = floats_min(y, min_y);
        minus_max_x = floats_min(-x, minus_max_x);
        minus_max_y = floats_min(-y, minus_max_y);
    }
    return (Bounds){least_lane(min_x), least_lane(min_y), -least_lane(minus_max_x), -least_lane(minus_max_y)};
}

static inline Ints rounded(Floats values) {
    return to_ints(values + (FAR + 0.5f)) - FAR;
}

static inline void place_edges(const Swarm *swarm, Figure *figure) {
    const StampMesh *mesh = &swarm->mesh;
    for (int i = 0; i < mesh->edge_count; i += LANES) {
        Floats start_x = floats_gather(figure->x, mesh->from + i), start_y = floats_gather(figure->y, mesh->from + i);
        // An edge seen end on still needs a direction.
        Floats x = floats_gather(figure->x, mesh->to + i) - start_x + 1e-9f;
        Floats y = floats_gather(figure->y, mesh->to + i) - start_y;
        Floats scale = (float)PARTS / floats_max(floats_max(floats_abs(x), floats_abs(y)), floats_of(1e-12f));
        Floats along_x = x * scale, along_y = y * scale;
        Floats reach = (floats_sqrt(along_x * along_x + along_y * along_y) * swarm->width + (float)PARTS) * 0.5f;
        floats_store(figure->start_x + i, start_x);
        floats_store(figure->start_y + i, start_y);
        floats_store(figure->along_x + i, along_x);
        floats_store(figure->along_y + i, along_y);
        floats_store(figure->length + i, along_x * x + along_y * y);
        floats_store(figure->reach + i, reach);
        ints_store(figure->whole_x + i, rounded(along_x));
        ints_store(figure->whole_y + i, rounded(along_y));
        ints_store(figure->whole_reach + i, rounded(reach));
    }
}

/// Some edges' ramps at the middle of a block.
typedef struct Levels {
    int32_t across[LANES], from_start[LANES], from_end[LANES];
} Levels;

/// Returns a bit for each of the edges from `first` on that may touch the block.
static inline unsigned level_edges(const Figure *figure, int first, int left, int top, Levels *levels) {
    Floats along_x = floats_load(figure->along_x + first), along_y = floats_load(figure->along_y + first);
    Floats x = ((float)left + BLOCK / 2.0f + 0.5f) - floats_load(figure->start_x + first);
    Floats y = ((float)top + BLOCK / 2.0f + 0.5f) - floats_load(figure->start_y + first);
    Floats reach = floats_load(figure->reach + first), along = x * along_x + y * along_y;
    // Square ends that reach as far as round ones would make small shapes look swollen at the corners.
    Floats across = x * along_y - y * along_x, end_reach = reach * 0.75f;
    Floats from_start = along + end_reach, from_end = floats_load(figure->length + first) - along + end_reach;
    Floats least = floats_min(reach - floats_abs(across), floats_min(from_start, from_end));
    ints_store(levels->across, rounded(floats_clamp(across, -FAR, FAR)));
    ints_store(levels->from_start, rounded(floats_clamp(from_start, -FAR, FAR)));
    ints_store(levels->from_end, rounded(floats_clamp(from_end, -FAR, FAR)));
    return lane_bits(least + (floats_abs(along_x) + floats_abs(along_y) + 1) * (BLOCK / 2.0f) > 0);
}

static inline void cover_edge(const Figure *figure, int edge, const Levels *levels, int lane, Shorts *amounts) {
    const Shorts columns = (Shorts)SHORT_COLUMNS - BLOCK / 2, rows = (Shorts)SHORT_ROWS - BLOCK / 2, zero = {0};
    Shorts x = zero + (int16_t)figure->whole_x[edge], y = zero + (int16_t)figure->whole_y[edge];
    Shorts reach = zero + (int16_t)figure->whole_reach[edge], along = columns * x + rows * y;
    Shorts across = columns * y - rows * x + (int16_t)levels->across[lane];
    Shorts from_start = (int16_t)levels->from_start[lane] + along, from_end = (int16_t)levels->from_end[lane] - along;
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        amounts[i] = shorts_max(amounts[i], shorts_min(reach - shorts_abs(across), shorts_min(from_start, from_end)));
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

/// Returns how many edges it drew.
static inline int stamp_block(const Swarm *swarm, const Figure *figure, uint8_t *origin, int left, int top) {
    typedef uint16_t Unsigned __attribute__((vector_size(sizeof(Shorts))));
    size_t stride = swarm->stride;
    uint8_t *sums = origin + top * stride + left;
    for (int row = 0; row < BLOCK; row++) __builtin_prefetch(sums + row * stride, 1);
    Shorts amounts[BLOCK_VECTORS] = {0};
    int drawn = 0;
    for (int first = 0; first < swarm->mesh.edge_count; first += LANES) {
        Levels levels;
        int rest = swarm->mesh.edge_count - first;
        unsigned edges = level_edges(figure, first, left, top, &levels) & (rest < LANES ? (1u << rest) - 1 : ~0u);
        for (; edges; edges &= edges - 1, drawn++)
            cover_edge(figure, first + __builtin_ctz(edges), &levels, __builtin_ctz(edges), amounts);
    }
    if (drawn == 0) return 0;
    Block block;
    Shorts peak = (Shorts){0} + (int16_t)(swarm->width < 1 ? swarm->width * PARTS : PARTS);
    for (int i = 0; i < BLOCK_VECTORS; i++)
        shorts_store_high((uint8_t *)&block + i * ROWS_PER_VECTOR * BLOCK,
                          (Shorts)((Unsigned)shorts_min(amounts[i], peak) * (uint16_t)swarm->gain + PARTS / 2));
    if (swarm->hidden != HIDDEN_SHOW) hide_block(swarm, &block, left, top, figure->nearness);
    for (int row = 0; row < BLOCK; row++) add_eight_bytes(sums + row * stride, block.rows[row]);
    return drawn;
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

static inline void stamp_figure(const Swarm *swarm, Sheet *sheet, Figure *figure, Area area) {
    place_edges(swarm, figure);
    // On the picture's own blocks, a large stamp can skip each one that is full.
    bool is_aligned = area.right - area.left > 2 * BLOCK;
    if (is_aligned) area = (Area){area.left & -BLOCK, area.top & -BLOCK, area.right, area.bottom};
    int blocks = 0, edges = 0, right = 0, bottom = 0;
    for (int top = area.top; top < area.bottom; bottom = top += BLOCK)
        for (int left = area.left; left < area.right; right = left += BLOCK) {
            if (is_aligned && is_full(swarm, (Area){left, top, left + 1, top + 1})) continue;
            edges += stamp_block(swarm, figure, sheet->origin, left, top);
            blocks++;
        }
    sheet->touched = area_union(sheet->touched, (Area){area.left, area.top, right, bottom});
    sheet->work += edges * EDGE_WORK + blocks * (BLOCK_WORK + swarm->mesh.edge_count / 2);
}

/// False if it is too large for a stamp.
static inline bool stamp_mesh(const Swarm *swarm, Sheet *sheet, const Optics *optics, const float place[3],
                              Figure *figure) {
    Bounds bounds = place_vertices(swarm, optics, place, figure);
    float largest = swarm->hidden == HIDDEN_SHOW ? LARGEST_STAMP : LARGEST_STAMP_IN_DEPTH,
          reach = (swarm->width + 1) / 2;
    int width = swarm->raster->width, height = swarm->raster->height;
    Area area = {pixel_from(bounds.left - reach, 0, width), pixel_from(bounds.top - reach, 0, height),
                 pixel_from(bounds.right + reach, 0, width), pixel_from(bounds.bottom + reach, 0, height)};
    sheet->work += swarm->mesh.vertex_count;
    if (area.left >= area.right || area.top >= area.bottom || is_full(swarm, area)) return true;
    if (!(bounds.right - bounds.left <= largest && bounds.bottom - bounds.top <= largest)) return false;
    figure->nearness = nearness_at(optics, place[2] + swarm->mesh.radius);
    stamp_figure(swarm, sheet, figure, area);
    return true;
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

void KERNEL(stamp_meshes)(const Swarm *swarm, Sheet *sheet, size_t first, int count) {
    const Optics optics = optics_of(&swarm->lens);
    Chunk chunk;
    Extents extents;
    Figure figure;
    load_chunk(swarm, first, count, swarm->mesh.center, &chunk);
    find_extents(swarm, &optics, &chunk, count, &extents);
    sheet->work += count * MESH_WORK;
    for (int i = 0; i < count; i++) {
        Area area = {extents.left[i], extents.top[i], extents.right[i], extents.bottom[i]};
        if (extents.depth[i] <= 0) swarm->large[first + i] = extents.depth[i] == 0;
        else if (area.left < area.right && area.top < area.bottom && !is_full(swarm, area))
            swarm->large[first + i] =
                !stamp_mesh(swarm, sheet, &optics, (float[]){chunk.x[i], chunk.y[i], chunk.z[i]}, &figure);
    }
}
