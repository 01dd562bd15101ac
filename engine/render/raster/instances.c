/// Splats a mesh at each of many positions, a round at a time. Threads first share the round's chunks, to cull them,
/// and then the picture's bands, to splat what is left.
#include "render/raster/instances.h"

#include "base/context.h"
#include "base/elementary/real.h"
#include "base/error.h"
#include "render/raster/canvas_private.h"

#include <stdlib.h>
#include <string.h>

/// Chunks in a round. Between rounds, the budget is checked and saturated blocks are found.
enum { ROUND_SIZE = 48 };
enum { MAX_SPLAT_LINE_WIDTH = 16 }; ///< In pixels.
/// Of the bounds of an instance's sphere, in pixels. Larger meshes are quicker to draw as lines. A splat has a single
/// depth, so it looks right under a depth test only if it is small.
static const float MAX_SIDE = 192, MAX_DEPTH_TESTED_SIDE = 28;
/// The cost of culling one instance.
enum { CULL_COST = 8 };

struct InstanceRenderer {
    MeshInstances meshes;
    const Kernels *kernels;
    size_t chunk_count, chunk_step;
    size_t first;    ///< The number of chunks in the rounds before this one.
    int round_size;  ///< The number in this one.
    bool is_last;    ///< This round ends by compositing.
    PixelRect dirty; ///< Bounds of all the rounds so far.
    CulledChunk round[ROUND_SIZE];
    int32_t *unsaturated_table;
    size_t needs_lines_capacity;
};

void instance_renderer_destroy(InstanceRenderer *renderer) {
    if (!renderer) return;
    free(renderer->unsaturated_table);
    free(renderer->meshes.needs_lines);
    free(renderer);
}

bool can_splat_instances(const LobMeshData *mesh, LineStyle style) {
    size_t edge_count = drawn_edge_count(mesh);
    return edge_count > 0 && edge_count <= MAX_SPLAT_EDGES && style.width <= MAX_SPLAT_LINE_WIDTH;
}

static size_t greatest_common_divisor(size_t a, size_t b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

/// Neighbours in a set are often neighbours in space. Going round the chunks in steps of the golden ratio spreads the
/// first rounds over the whole cloud, whose inside is then soon saturated.
static size_t golden_step(size_t count) {
    size_t step = (size_t)(0.618 * (double)count) + 1;
    while (greatest_common_divisor(count, step) != 1) step++;
    return step;
}

static float max_side(const LobMeshData *mesh, LineStyle style) {
    if (style.hidden != HIDDEN_SHOW) return MAX_DEPTH_TESTED_SIDE + style.width;
    double longest = 0;
    for (size_t i = 0; i < drawn_edge_count(mesh); i++)
        longest =
            greater(longest, lob_vec3_distance(mesh->vertices[mesh->edges[i].a], mesh->vertices[mesh->edges[i].b]));
    return (float)real_min(MAX_SPLAT_EDGE_LENGTH * 2 * mesh->bounding_sphere.radius / longest, MAX_SIDE);
}

static bool prepare(InstanceRenderer *renderer, Instances instances, const LobMeshData *mesh) {
    MeshInstances *meshes = &renderer->meshes;
    meshes->instances = instances;
    group_edges(mesh, &instances.projection.view, meshes->edges);
    meshes->center = lob_mat4_direction(&instances.projection.view, mesh->bounding_sphere.center);
    meshes->splat = (Splat){meshes->edges, (int)drawn_edge_count(mesh),
                            .radius = (float)(mesh->bounding_sphere.radius * RADIUS_SLACK), .style = instances.style};
    meshes->max_side = max_side(mesh, instances.style);
    meshes->unsaturated_table = NULL;
    meshes->block_columns = (instances.raster->width + BLOCK_SIDE - 1) / BLOCK_SIDE;
    meshes->block_rows = (instances.raster->height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    renderer->chunk_count = (instances.positions.count + CHUNK_SIZE - 1) / CHUNK_SIZE;
    renderer->chunk_step = golden_step(renderer->chunk_count);
    renderer->dirty = EMPTY_RECT;
    if (!renderer->unsaturated_table)
        renderer->unsaturated_table =
            calloc((size_t)(meshes->block_columns + 1) * (meshes->block_rows + 1), sizeof(int32_t));
    return renderer->unsaturated_table &&
           memory_reserve(NULL, &meshes->needs_lines, &renderer->needs_lines_capacity, instances.positions.count, 1);
}

static void cull_chunk(void *data, int index) {
    InstanceRenderer *renderer = data;
    size_t first = (uint64_t)(renderer->first + index) * renderer->chunk_step % renderer->chunk_count * CHUNK_SIZE;
    size_t left = renderer->meshes.instances.positions.count - first;
    renderer->kernels->cull_instances(&renderer->meshes, first, left < CHUNK_SIZE ? (int)left : CHUNK_SIZE,
                                      &renderer->round[index]);
}

/// Returns the most that splatting the round can cost.
static double cull_round(const Canvas *canvas, InstanceRenderer *renderer) {
    size_t left = renderer->chunk_count - renderer->first;
    renderer->is_last = left <= ROUND_SIZE;
    renderer->round_size = renderer->is_last ? (int)left : ROUND_SIZE;
    double edges = (double)renderer->meshes.instances.positions.count * renderer->meshes.splat.edge_count, cost = 0;
    canvas_run_jobs(canvas, EXPECTED_PRIMITIVE_COST * edges, cull_chunk, renderer, renderer->round_size);
    for (int i = 0; i < renderer->round_size; i++) {
        cost += renderer->round[i].cost;
        renderer->dirty = rect_union(renderer->dirty, renderer->round[i].bounds);
    }
    return cost;
}

static void splat_band(const void *data, Band *band) {
    const InstanceRenderer *renderer = data;
    renderer->kernels->add_instances(band, &renderer->meshes, renderer->round, renderer->round_size);
    if (renderer->is_last) renderer->kernels->composite(band, renderer->meshes.instances.style.color);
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

static void build_unsaturated_table(InstanceRenderer *renderer) {
    MeshInstances *meshes = &renderer->meshes;
    int32_t *counts = renderer->unsaturated_table;
    for (int row = 0; row < meshes->block_rows; row++) {
        int32_t *above = counts, unsaturated = 0;
        counts += meshes->block_columns + 1;
        for (int column = 0; column < meshes->block_columns; column++) {
            unsaturated += !is_block_saturated(meshes->instances.raster, column * BLOCK_SIDE, row * BLOCK_SIDE);
            counts[column + 1] = above[column + 1] + unsaturated;
        }
    }
    meshes->unsaturated_table = renderer->unsaturated_table;
}

static bool splat_rounds(Canvas *canvas, InstanceRenderer *renderer, LobError *error) {
    double cost_since_table = 0, picture = (double)canvas->raster.width * canvas->raster.height;
    for (renderer->first = 0; renderer->first < renderer->chunk_count; renderer->first += ROUND_SIZE) {
        // Finding saturated blocks pays only when splats overlap heavily.
        if (cost_since_table > 2 * pixel_count(renderer->dirty) + picture) {
            build_unsaturated_table(renderer);
            cost_since_table = 0;
        }
        double cost = cull_round(canvas, renderer), pixels = renderer->is_last ? pixel_count(renderer->dirty) : 0;
        // An estimate cannot tell what saturation will save, so it leaves the splats out.
        if (canvas->is_estimate) continue;
        if (!canvas_add_cost(canvas, cost + pixels / 2, error)) {
            memset(canvas->raster.coverage, 0, canvas->raster.stride * canvas->raster.height);
            return false;
        }
        if (pixel_count(renderer->dirty) > 0)
            canvas_run_tall_bands(canvas, renderer->dirty, cost + pixels / 2, splat_band, renderer);
        cost_since_table += cost;
    }
    return true;
}

const uint8_t *splat_instances(Canvas *canvas, const Projection *projection, const LobMeshData *mesh,
                               Positions positions, LineStyle style, LobError *error) {
    if (!canvas_add_cost(canvas, (double)positions.count * CULL_COST, error)) return NULL;
    if (!canvas->instance_renderer) canvas->instance_renderer = calloc(1, sizeof *canvas->instance_renderer);
    InstanceRenderer *renderer = canvas->instance_renderer;
    if (!renderer || !prepare(renderer, instances_new(&canvas->raster, projection, positions, style), mesh)) {
        error_no_memory(error);
        return NULL;
    }
    renderer->kernels = canvas->kernels;
    return splat_rounds(canvas, renderer, error) ? renderer->meshes.needs_lines : NULL;
}
