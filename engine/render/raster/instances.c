/// Shares a swarm among threads, a round at a time, and inks the sum of their sheets.
#include "render/raster/instances.h"

#include "base/context.h"
#include "base/error.h"
#include "platform/pages.h"
#include "render/raster/canvas_private.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/// Beyond this many, adding up sheets costs more than it saves.
enum { MAX_SHEETS = 16 };
/// Between rounds, the work is checked and full blocks are found. Each is twice as long as the last, up to the longest.
enum { FIRST_ROUND = 4 * CHUNK, LONGEST_ROUND = 128 * CHUNK, DOT_ROUND = 16384 * CHUNK };
/// What one part of one particle is expected to cost.
enum { PART_WORK = 16 };
static const Area NOWHERE = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};

struct Stamper {
    Swarm swarm;
    const Kernels *kernels;
    bool has_mesh;
    Paint paint;
    atomic_size_t next;
    size_t end; ///< Of the round.

    int sheet_count; ///< In use.
    Sheet sheets[MAX_SHEETS];
    uint8_t *papers[MAX_SHEETS]; ///< The sheets' memory; all zero between swarms.
    int32_t *open_blocks;
    size_t large_capacity;
};

void stamper_destroy(Stamper *stamper) {
    if (!stamper) return;
    for (int i = 0; i < MAX_SHEETS; i++) free(stamper->papers[i]);
    free(stamper->open_blocks);
    free(stamper->swarm.large);
    free(stamper);
}

bool can_stamp(const LobMeshData *mesh, Pen pen) {
    if (!mesh) return pen.width <= BLOCK - 1;
    return mesh->edge_count > 0 && mesh->edge_count <= MAX_STAMP_PARTS && mesh->vertex_count <= MAX_STAMP_PARTS &&
           pen.width <= MAX_STAMP_LINE_WIDTH;
}

static bool make_room(Stamper *stamper, const Raster *raster, int sheet_count, size_t particles) {
    Swarm *swarm = &stamper->swarm;
    swarm->stride = raster->stride + BLOCK;
    swarm->block_columns = (raster->width + BLOCK - 1) / BLOCK;
    swarm->block_rows = (raster->height + BLOCK - 1) / BLOCK;
    stamper->sheet_count = sheet_count < MAX_SHEETS ? sheet_count : MAX_SHEETS;
    for (int i = 0; i < stamper->sheet_count; i++) {
        if (!stamper->papers[i] &&
            !(stamper->papers[i] = pages_allocate_huge((raster->height + 2 * BLOCK) * swarm->stride)))
            return false;
        stamper->sheets[i] = (Sheet){stamper->papers[i] + BLOCK * swarm->stride + BLOCK, NOWHERE};
    }
    if (!stamper->open_blocks)
        stamper->open_blocks = calloc((size_t)(swarm->block_columns + 1) * (swarm->block_rows + 1), sizeof(int32_t));
    return stamper->open_blocks && memory_reserve(NULL, &swarm->large, &stamper->large_capacity, particles, 1);
}

static void prepare_mesh(StampMesh *stamp, const LobMeshData *mesh, const LobMatrix *view) {
    LobSphere sphere = mesh->bounding_sphere;
    stamp->vertex_count = (int)mesh->vertex_count;
    stamp->edge_count = (int)mesh->edge_count;
    stamp->edges = mesh->edges;
    stamp->center = lob_mat4_direction(view, sphere.center);
    stamp->radius = (float)sphere.radius;
    for (int i = 0; i < stamp->vertex_count; i++) {
        LobVec3 vertex = lob_vec3_sub(mesh->vertices[i], sphere.center);
        vertex = lob_mat4_direction(view, vertex);
        stamp->x[i] = (float)vertex.x;
        stamp->y[i] = (float)vertex.y;
        stamp->z[i] = (float)vertex.z;
    }
}

/// Cuts the dot into level strips, one for each phase, so that it has the same area wherever it falls.
static void prepare_dots(Swarm *swarm) {
    enum { STRIPS = BLOCK * DOT_PHASES };
    double radius = swarm->width / 2.0, halves[STRIPS] = {0};
    int strips = (int)ceil(2 * radius * DOT_PHASES), side = swarm->dot_side = (int)ceil(2 * radius) + 1;
    for (int i = 0; i < strips; i++)
        halves[i] = sqrt(greater(radius * radius - pow((i + 0.5) / DOT_PHASES - radius, 2), 0));
    for (int phase = 0; phase < DOT_PHASES * DOT_PHASES; phase++) {
        double areas[BLOCK][BLOCK] = {0}, middle = radius + (double)(phase % DOT_PHASES) / DOT_PHASES;
        for (int i = 0; i < strips; i++)
            for (int x = 0; x < side; x++)
                areas[(i + phase / DOT_PHASES) / DOT_PHASES][x] +=
                    greater(lesser(middle + halves[i], x + 1) - greater(middle - halves[i], x), 0);
        for (int y = 0; y < BLOCK; y++)
            for (int x = 0; x < BLOCK; x++)
                swarm->dots[phase].rows[y][x] = (uint8_t)(areas[y][x] * swarm->gain / DOT_PHASES + 0.5);
    }
}

static void prepare(Stamper *stamper, const Lens *lens, const LobMeshData *mesh, Pen pen) {
    Swarm *swarm = &stamper->swarm;
    swarm->lens = *lens;
    swarm->width = pen.width;
    swarm->hidden = swarm->raster->solids || swarm->raster->veils ? pen.hidden : HIDDEN_SHOW;
    swarm->open_blocks = NULL;
    // Faint particles build up where they crowd. This share of light looks like the alpha on a dark ground.
    double alpha = paint_alpha(pen.paint) / 255.0;
    swarm->gain = (int)ceil(255 * alpha * (0.25 + 0.75 * alpha));
    stamper->paint = paint_with_alpha(pen.paint, 255);
    stamper->has_mesh = mesh;
    memset(swarm->large, false, swarm->places.count);
    if (mesh) prepare_mesh(&swarm->mesh, mesh, &lens->view);
    else prepare_dots(swarm);
}

static void stamp_round(void *data, int index) {
    Stamper *stamper = data;
    Sheet sheet = stamper->sheets[index];
    for (size_t first; (first = atomic_fetch_add(&stamper->next, CHUNK)) < stamper->end;) {
        int count = stamper->end - first < CHUNK ? (int)(stamper->end - first) : CHUNK;
        if (stamper->has_mesh) stamper->kernels->stamp_meshes(&stamper->swarm, &sheet, first, count);
        else stamper->kernels->stamp_dots(&stamper->swarm, &sheet, first, count);
    }
    stamper->sheets[index] = sheet;
}

static Area touched_area(const Stamper *stamper) {
    Area area = NOWHERE;
    for (int i = 0; i < stamper->sheet_count; i++) area = area_union(area, stamper->sheets[i].touched);
    return area;
}

static double pixels_in(Area area) {
    return area.left < area.right ? (double)(area.right - area.left) * (area.bottom - area.top) : 0;
}

/// Moves every sheet's part of the band into the picture's coverage. Sums in the margins are dropped.
static void gather_band(const void *data, Band *band) {
    const Stamper *stamper = data;
    const Raster *raster = band->raster;
    Area area = band->area;
    int left = area.left > 0 ? area.left : 0, right = area.right < raster->width ? area.right : raster->width;
    for (int y = area.top; y < area.bottom; y++) {
        uint8_t *sums = y >= 0 && y < raster->height && left < right ? band_cover(band, y, left, right) : NULL;
        for (int i = 0; i < stamper->sheet_count; i++) {
            uint8_t *amounts = stamper->sheets[i].origin + y * (ptrdiff_t)stamper->swarm.stride;
            if (sums) stamper->kernels->add_coverage(sums + left, amounts + left, right - left);
            memset(amounts + area.left, 0, area.right - area.left);
        }
    }
}

static void ink_band(const void *data, Band *band) {
    const Stamper *stamper = data;
    gather_band(data, band);
    stamper->kernels->ink(band, stamper->paint);
}

static bool is_block_full(const Raster *raster, int left, int top) {
    static const uint8_t FULL[BLOCK] = {255, 255, 255, 255, 255, 255, 255, 255};
    for (int y = top; y < top + BLOCK && y < raster->height; y++) {
        const uint8_t *sums = raster->coverage + y * raster->stride + left;
        if (left + BLOCK <= raster->width ? memcmp(sums, FULL, BLOCK) != 0
                                          : memcmp(sums, FULL, raster->width - left) != 0)
            return false;
    }
    return true;
}

static void find_open_blocks(Canvas *canvas, Stamper *stamper, double work) {
    Swarm *swarm = &stamper->swarm;
    canvas_run_bands(canvas, touched_area(stamper), work, gather_band, stamper);
    int32_t *counts = stamper->open_blocks;
    for (int row = 0; row < swarm->block_rows; row++) {
        int32_t *above = counts, open = 0;
        counts += swarm->block_columns + 1;
        for (int column = 0; column < swarm->block_columns; column++) {
            open += !is_block_full(swarm->raster, column * BLOCK, row * BLOCK);
            counts[column + 1] = above[column + 1] + open;
        }
    }
    swarm->open_blocks = stamper->open_blocks;
}

static double take_work(Stamper *stamper) {
    double work = 0;
    for (int i = 0; i < stamper->sheet_count; i++) {
        work += stamper->sheets[i].work;
        stamper->sheets[i].work = 0;
    }
    return work;
}

static bool stamp_all(Canvas *canvas, Stamper *stamper, double expected_work, LobError *error) {
    size_t count = stamper->swarm.places.count, round = stamper->has_mesh ? FIRST_ROUND : DOT_ROUND;
    double unchecked_work = 0;
    for (size_t first = 0; first < count; first = stamper->end) {
        stamper->end = count - first < round ? count : first + round;
        atomic_store(&stamper->next, first);
        if (stamper->sheet_count == 1) stamp_round(stamper, 0);
        else parallel_for(&canvas->context, stamp_round, stamper, stamper->sheet_count);
        double work = take_work(stamper), pixels = pixels_in(touched_area(stamper));
        if (!canvas_afford(canvas, work, error)) return false;
        // Looking for full blocks pays only where stamps have piled up.
        unchecked_work += work;
        if (stamper->has_mesh && stamper->end < count && pixels > 0 && unchecked_work > 3 * pixels) {
            find_open_blocks(canvas, stamper, expected_work);
            unchecked_work = 0;
        }
        if (round < LONGEST_ROUND) round *= 2;
    }
    return canvas_afford(canvas, pixels_in(touched_area(stamper)) / 2, error);
}

const uint8_t *paint_swarm(Canvas *canvas, const Lens *lens, const LobMeshData *mesh, Places places, Pen pen,
                           LobError *error) {
    double work = (double)places.count * (mesh ? (double)mesh->edge_count : 1) * PART_WORK;
    if (!canvas->stamper) canvas->stamper = calloc(1, sizeof *canvas->stamper);
    Stamper *stamper = canvas->stamper;
    if (!stamper || !make_room(stamper, &canvas->raster, canvas_threads(canvas, work), places.count)) {
        error_no_memory(error);
        return NULL;
    }
    stamper->kernels = canvas->kernels;
    stamper->swarm.raster = &canvas->raster;
    stamper->swarm.places = places;
    prepare(stamper, lens, mesh, pen);
    bool ok = stamp_all(canvas, stamper, work, error);
    if (pixels_in(touched_area(stamper)) > 0) canvas_run_bands(canvas, touched_area(stamper), work, ink_band, stamper);
    return ok ? stamper->swarm.large : NULL;
}
