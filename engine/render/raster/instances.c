/// Divides the instances among threads, a round at a time, and composites the sum of the accumulation buffers.
#include "render/raster/instances.h"

#include "base/context.h"
#include "base/error.h"
#include "platform/pages.h"
#include "render/raster/canvas_private.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/// With more accumulation buffers than this, merging them costs more than the threads save.
enum { MAX_BUFFERS = 16 };
/// The number of instances in a round. Between rounds, the budget is checked and saturated blocks are found. Rounds of
/// meshes double in length, from FIRST_ROUND to MAX_ROUND.
enum { FIRST_ROUND = 4 * CHUNK_SIZE, MAX_ROUND = 128 * CHUNK_SIZE, DOT_ROUND = 16384 * CHUNK_SIZE };
/// The expected cost of one dot, or of one edge of one instance.
enum { EDGE_OR_DOT_COST = 16 };
static const PixelRect EMPTY_RECT = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};

struct InstanceRenderer {
    Instances instances;
    const Kernels *kernels;
    bool has_mesh;
    Argb color;
    atomic_size_t next; ///< The first instance that no thread has taken.
    size_t end;         ///< One past the last instance of the round.

    int buffer_count; ///< In use.
    AccumulationBuffer buffers[MAX_BUFFERS];
    uint8_t *buffer_memory[MAX_BUFFERS]; ///< All zero between commands.
    int32_t *unsaturated_table;
    size_t needs_lines_capacity;
};

void instance_renderer_destroy(InstanceRenderer *renderer) {
    if (!renderer) return;
    for (int i = 0; i < MAX_BUFFERS; i++) free(renderer->buffer_memory[i]);
    free(renderer->unsaturated_table);
    free(renderer->instances.needs_lines);
    free(renderer);
}

bool can_splat(const LobMeshData *mesh, LineStyle style) {
    if (!mesh) return style.width <= BLOCK_SIDE - 1;
    return mesh->edge_count > 0 && mesh->edge_count <= MAX_SPLAT_ELEMENTS && mesh->vertex_count <= MAX_SPLAT_ELEMENTS &&
           style.width <= MAX_SPLAT_LINE_WIDTH;
}

static bool allocate_buffers(InstanceRenderer *renderer, const Raster *raster, int buffer_count,
                             size_t instance_count) {
    Instances *instances = &renderer->instances;
    instances->stride = raster->stride + BLOCK_SIDE;
    instances->block_columns = (raster->width + BLOCK_SIDE - 1) / BLOCK_SIDE;
    instances->block_rows = (raster->height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    renderer->buffer_count = buffer_count < MAX_BUFFERS ? buffer_count : MAX_BUFFERS;
    for (int i = 0; i < renderer->buffer_count; i++) {
        if (!renderer->buffer_memory[i] &&
            !(renderer->buffer_memory[i] = pages_allocate_huge((raster->height + 2 * BLOCK_SIDE) * instances->stride)))
            return false;
        renderer->buffers[i] =
            (AccumulationBuffer){renderer->buffer_memory[i] + BLOCK_SIDE * instances->stride + BLOCK_SIDE, EMPTY_RECT};
    }
    if (!renderer->unsaturated_table)
        renderer->unsaturated_table =
            calloc((size_t)(instances->block_columns + 1) * (instances->block_rows + 1), sizeof(int32_t));
    return renderer->unsaturated_table &&
           memory_reserve(NULL, &instances->needs_lines, &renderer->needs_lines_capacity, instance_count, 1);
}

static void prepare_mesh(SplatMesh *splat, const LobMeshData *mesh, const LobMatrix *view) {
    LobSphere sphere = mesh->bounding_sphere;
    splat->vertex_count = (int)mesh->vertex_count;
    splat->edge_count = (int)(mesh->edge_count - mesh->seam_count);
    splat->edges = mesh->edges;
    splat->center = lob_mat4_direction(view, sphere.center);
    splat->radius = (float)sphere.radius;
    for (int i = 0; i < splat->vertex_count; i++) {
        LobVec3 vertex = lob_vec3_sub(mesh->vertices[i], sphere.center);
        vertex = lob_mat4_direction(view, vertex);
        splat->x[i] = (float)vertex.x;
        splat->y[i] = (float)vertex.y;
        splat->z[i] = (float)vertex.z;
    }
}

/// Fills the table of dots, which has one for each subpixel phase. The dot is integrated in horizontal strips one phase
/// high, so that its area is the same at every phase.
static void prepare_dots(Instances *instances) {
    enum { STRIPS = BLOCK_SIDE * DOT_PHASES };
    double radius = instances->width / 2.0, half_widths[STRIPS] = {0};
    int strips = (int)ceil(2 * radius * DOT_PHASES), side = instances->dot_side = (int)ceil(2 * radius) + 1;
    for (int i = 0; i < strips; i++)
        half_widths[i] = sqrt(greater(radius * radius - pow((i + 0.5) / DOT_PHASES - radius, 2), 0));
    for (int phase = 0; phase < DOT_PHASES * DOT_PHASES; phase++) {
        double areas[BLOCK_SIDE][BLOCK_SIDE] = {0}, middle = radius + (double)(phase % DOT_PHASES) / DOT_PHASES;
        for (int i = 0; i < strips; i++)
            for (int x = 0; x < side; x++)
                areas[(i + phase / DOT_PHASES) / DOT_PHASES][x] +=
                    greater(lesser(middle + half_widths[i], x + 1) - greater(middle - half_widths[i], x), 0);
        for (int y = 0; y < BLOCK_SIDE; y++)
            for (int x = 0; x < BLOCK_SIDE; x++)
                instances->dots[phase].rows[y][x] = (uint8_t)(areas[y][x] * instances->gain / DOT_PHASES + 0.5);
    }
}

static void prepare(InstanceRenderer *renderer, const Projection *projection, const LobMeshData *mesh,
                    LineStyle style) {
    Instances *instances = &renderer->instances;
    instances->projection = *projection;
    instances->width = style.width;
    instances->hidden = instances->raster->opaque_z || instances->raster->dimming_z ? style.hidden : HIDDEN_SHOW;
    instances->unsaturated_table = NULL;
    // Translucent instances add up where they overlap. Coverage is linear in light, and this curve makes it look like
    // `alpha` on a dark background.
    double alpha = argb_alpha(style.color) / 255.0;
    instances->gain = (int)ceil(255 * alpha * (0.25 + 0.75 * alpha));
    renderer->color = argb_with_alpha(style.color, 255);
    renderer->has_mesh = mesh;
    memset(instances->needs_lines, false, instances->positions.count);
    if (mesh) prepare_mesh(&instances->mesh, mesh, &projection->view);
    else prepare_dots(instances);
}

static void splat_round(void *data, int index) {
    InstanceRenderer *renderer = data;
    AccumulationBuffer buffer = renderer->buffers[index];
    for (size_t first; (first = atomic_fetch_add(&renderer->next, CHUNK_SIZE)) < renderer->end;) {
        int count = renderer->end - first < CHUNK_SIZE ? (int)(renderer->end - first) : CHUNK_SIZE;
        if (renderer->has_mesh) renderer->kernels->splat_meshes(&renderer->instances, &buffer, first, count);
        else renderer->kernels->splat_dots(&renderer->instances, &buffer, first, count);
    }
    renderer->buffers[index] = buffer;
}

static PixelRect dirty_rect(const InstanceRenderer *renderer) {
    PixelRect rect = EMPTY_RECT;
    for (int i = 0; i < renderer->buffer_count; i++) rect = rect_union(rect, renderer->buffers[i].dirty);
    return rect;
}

static double pixel_count(PixelRect rect) {
    return rect.left < rect.right ? (double)(rect.right - rect.left) * (rect.bottom - rect.top) : 0;
}

/// Adds the band's part of each accumulation buffer to the coverage buffer, and zeroes that part. Whatever lies in the
/// margins is discarded.
static void merge_band(const void *data, Band *band) {
    const InstanceRenderer *renderer = data;
    const Raster *raster = band->raster;
    PixelRect rect = band->rect;
    int left = rect.left > 0 ? rect.left : 0, right = rect.right < raster->width ? rect.right : raster->width;
    for (int y = rect.top; y < rect.bottom; y++) {
        uint8_t *sums = y >= 0 && y < raster->height && left < right ? band_cover(band, y, left, right) : NULL;
        for (int i = 0; i < renderer->buffer_count; i++) {
            uint8_t *coverage = renderer->buffers[i].origin + y * (ptrdiff_t)renderer->instances.stride;
            if (sums) renderer->kernels->add_coverage(sums + left, coverage + left, right - left);
            memset(coverage + rect.left, 0, rect.right - rect.left);
        }
    }
}

static void composite_band(const void *data, Band *band) {
    const InstanceRenderer *renderer = data;
    merge_band(data, band);
    renderer->kernels->composite(band, renderer->color);
}

static bool is_block_saturated(const Raster *raster, int left, int top) {
    static const uint8_t SATURATED[BLOCK_SIDE] = {255, 255, 255, 255, 255, 255, 255, 255};
    for (int y = top; y < top + BLOCK_SIDE && y < raster->height; y++) {
        const uint8_t *sums = raster->coverage + y * raster->stride + left;
        if (left + BLOCK_SIDE <= raster->width ? memcmp(sums, SATURATED, BLOCK_SIDE) != 0
                                               : memcmp(sums, SATURATED, raster->width - left) != 0)
            return false;
    }
    return true;
}

static void build_unsaturated_table(Canvas *canvas, InstanceRenderer *renderer, double cost) {
    Instances *instances = &renderer->instances;
    canvas_run_bands(canvas, dirty_rect(renderer), cost, merge_band, renderer);
    int32_t *counts = renderer->unsaturated_table;
    for (int row = 0; row < instances->block_rows; row++) {
        int32_t *above = counts, unsaturated = 0;
        counts += instances->block_columns + 1;
        for (int column = 0; column < instances->block_columns; column++) {
            unsaturated += !is_block_saturated(instances->raster, column * BLOCK_SIDE, row * BLOCK_SIDE);
            counts[column + 1] = above[column + 1] + unsaturated;
        }
    }
    instances->unsaturated_table = renderer->unsaturated_table;
}

static double take_cost(InstanceRenderer *renderer) {
    double cost = 0;
    for (int i = 0; i < renderer->buffer_count; i++) {
        cost += renderer->buffers[i].cost;
        renderer->buffers[i].cost = 0;
    }
    return cost;
}

static bool splat_all(Canvas *canvas, InstanceRenderer *renderer, double expected_cost, LobError *error) {
    size_t count = renderer->instances.positions.count, round = renderer->has_mesh ? FIRST_ROUND : DOT_ROUND;
    double cost_since_table = 0;
    for (size_t first = 0; first < count; first = renderer->end) {
        renderer->end = count - first < round ? count : first + round;
        atomic_store(&renderer->next, first);
        if (renderer->buffer_count == 1) splat_round(renderer, 0);
        else parallel_for(&canvas->context, splat_round, renderer, renderer->buffer_count);
        double cost = take_cost(renderer), pixels = pixel_count(dirty_rect(renderer));
        if (!canvas_add_cost(canvas, cost, error)) return false;
        // Finding saturated blocks pays only when splats overlap heavily.
        cost_since_table += cost;
        if (renderer->has_mesh && renderer->end < count && pixels > 0 && cost_since_table > 3 * pixels) {
            build_unsaturated_table(canvas, renderer, expected_cost);
            cost_since_table = 0;
        }
        if (round < MAX_ROUND) round *= 2;
    }
    return canvas_add_cost(canvas, pixel_count(dirty_rect(renderer)) / 2, error);
}

const uint8_t *splat_instances(Canvas *canvas, const Projection *projection, const LobMeshData *mesh,
                               Positions positions, LineStyle style, LobError *error) {
    double cost = (double)positions.count * (mesh ? (double)mesh->edge_count : 1) * EDGE_OR_DOT_COST;
    if (!canvas->instance_renderer) canvas->instance_renderer = calloc(1, sizeof *canvas->instance_renderer);
    InstanceRenderer *renderer = canvas->instance_renderer;
    if (!renderer || !allocate_buffers(renderer, &canvas->raster, canvas_thread_count(canvas, cost), positions.count)) {
        error_no_memory(error);
        return NULL;
    }
    renderer->kernels = canvas->kernels;
    renderer->instances.raster = &canvas->raster;
    renderer->instances.positions = positions;
    prepare(renderer, projection, mesh, style);
    bool ok = splat_all(canvas, renderer, cost, error);
    if (pixel_count(dirty_rect(renderer)) > 0)
        canvas_run_bands(canvas, dirty_rect(renderer), cost, composite_band, renderer);
    return ok ? renderer->instances.needs_lines : NULL;
}
