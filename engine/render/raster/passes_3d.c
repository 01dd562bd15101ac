/// Draws the 3D passes. Primitives are collected in batches. Each thread takes a band of rows and draws the batch in
/// order, so the pixels never depend on the number of threads.
#include "base/error.h"
#include "platform/pages.h"
#include "render/project/projector.h"
#include "render/raster/canvas_private.h"
#include "render/raster/splats.h"

#include <stdlib.h>

enum { BATCH_SIZE = 32768 };

typedef struct RowRange {
    uint16_t top, bottom;
} RowRange;

/// Primitives of one pass, with the rows that each may touch.
typedef struct Batch {
    RowRange rows[BATCH_SIZE];
    union {
        struct { // Each primitive of PASS_LINES is in one of the two arrays.
            ScreenLine lines[BATCH_SIZE];
            Splat splats[BATCH_SIZE];
            bool is_splat[BATCH_SIZE];
        };
        ScreenTriangle triangles[BATCH_SIZE];
        ScreenDisc discs[BATCH_SIZE];
    };
    EdgeCache edges; ///< Of the splats.
} Batch;

typedef struct Batcher {
    Projector projector;
    Canvas *canvas;
    Pass pass;
    Batch *batch;
    int count;
    double cost; ///< Of the batch.
} Batcher;

/// Lists the primitives whose rows overlap `rect`. Branch-free, to avoid mispredictions.
static int find_primitives(const Batcher *batcher, PixelRect rect, uint16_t *found) {
    const RowRange *rows = batcher->batch->rows;
    int count = 0;
    for (int i = 0; i < batcher->count; i++) {
        found[count] = (uint16_t)i;
        count += (rows[i].top < rect.bottom) & (rows[i].bottom > rect.top);
    }
    return count;
}

static void prefetch_primitive(const Batcher *batcher, int index) {
    size_t size = batcher->pass == PASS_LINES   ? sizeof(ScreenLine)
                  : batcher->pass == PASS_DISCS ? sizeof(ScreenDisc)
                                                : sizeof(ScreenTriangle);
    const char *primitive = (const char *)batcher->batch->lines + index * size;
    for (size_t offset = 0; offset < size; offset += 64) __builtin_prefetch(primitive + offset);
}

static void draw_lines(const Batcher *batcher, Band *band, const uint16_t *found, int count) {
    const Batch *batch = batcher->batch;
    const Kernels *kernels = batcher->canvas->kernels;
    LineStyle layer = {0};
    for (int k = 0; k < count; k++) {
        int first = k;
        while (k < count && batch->is_splat[found[k]]) k++;
        if (k > first)
            kernels->cover_splats(band, &batcher->projector.projection, batch->splats, found + first, k - first,
                                  &layer);
        if (k == count) break;
        if (k + 4 < count) prefetch_primitive(batcher, found[k + 4]);
        const ScreenLine *line = &batch->lines[found[k]];
        if (line->style.layer != layer.layer) composite_layer(kernels, band, layer);
        layer = line->style;
        kernels->cover_line(band, line);
    }
    composite_layer(kernels, band, layer);
}

static void draw_band(const void *data, Band *band) {
    const Batcher *batcher = data;
    uint16_t found[BATCH_SIZE + 1];
    int count = find_primitives(batcher, band->rect, found);
    if (batcher->pass == PASS_LINES) {
        draw_lines(batcher, band, found, count);
        return;
    }
    for (int k = 0; k < count; k++) {
        if (k + 4 < count) prefetch_primitive(batcher, found[k + 4]);
        if (batcher->pass == PASS_DISCS)
            rasterize_disc(band, batcher->canvas->kernels, &batcher->batch->discs[found[k]]);
        else batcher->canvas->kernels->rasterize_triangle(band, &batcher->batch->triangles[found[k]]);
    }
}

static void flush_batch(Batcher *batcher) {
    if (!canvas_add_cost(batcher->canvas, batcher->cost, batcher->projector.error)) batcher->projector.failed = true;
    else if (batcher->count > 0 && !batcher->canvas->is_estimate)
        canvas_run_bands(batcher->canvas, batcher->canvas->band.rect, batcher->cost, draw_band, batcher);
    batcher->count = 0;
    batcher->cost = 0;
}

/// Keeps the primitive just written at the end of the batch, unless it is above or below the screen.
static void commit_primitive(Batcher *batcher, double top, double bottom, double cost) {
    int height = batcher->canvas->raster.height;
    RowRange rows = {(uint16_t)clamped(top - 1, 0, height), (uint16_t)clamped(bottom + 2, 0, height)};
    if (rows.top == rows.bottom) return;
    batcher->batch->rows[batcher->count++] = rows;
    batcher->cost += cost;
    if (batcher->count == BATCH_SIZE) flush_batch(batcher);
}

static void batch_line(Projector *self, const ScreenLine *line) {
    Batcher *batcher = (Batcher *)self;
    batcher->batch->lines[batcher->count] = *line;
    batcher->batch->is_splat[batcher->count] = false;
    double half = line->style.width / 2;
    commit_primitive(batcher, lesser(line->a.y, line->b.y) - half, greater(line->a.y, line->b.y) + half,
                     line_cost(line));
}

static bool batch_splat(Projector *self, const LobMeshData *mesh, const LobMatrix *to_eye) {
    Batcher *batcher = (Batcher *)self;
    Batch *batch = batcher->batch;
    if (edge_cache_is_full(&batch->edges)) {
        flush_batch(batcher);
        edge_cache_empty(&batch->edges);
    }
    const Raster *raster = &batcher->canvas->raster;
    Splat *splat = &batch->splats[batcher->count];
    SplatBounds bounds;
    if (!place_splat(raster, &self->projection, mesh, to_eye, self->line_style, splat, &bounds)) return false;
    if (bounds.right < 0 || bounds.left > raster->width) return true;
    splat->edges = edge_cache_get(&batch->edges, mesh);
    batch->is_splat[batcher->count] = true;
    commit_primitive(
        batcher, bounds.top, bounds.bottom,
        splat_cost(splat->edge_count, (float)(bounds.right - bounds.left), (float)(bounds.bottom - bounds.top)));
    return true;
}

static void batch_triangle(Projector *self, const ScreenTriangle *triangle) {
    Batcher *batcher = (Batcher *)self;
    batcher->batch->triangles[batcher->count] = *triangle;
    double a = triangle->corners[0].point.y, b = triangle->corners[1].point.y, c = triangle->corners[2].point.y;
    commit_primitive(batcher, lesser(a, lesser(b, c)), greater(a, greater(b, c)),
                     triangle_cost(batcher->canvas, triangle));
}

static void batch_disc(Projector *self, const ScreenDisc *disc) {
    Batcher *batcher = (Batcher *)self;
    batcher->batch->discs[batcher->count] = *disc;
    LobVec2 min = {disc->center.x - disc->radius, disc->center.y - disc->radius};
    LobVec2 max = {disc->center.x + disc->radius, disc->center.y + disc->radius};
    commit_primitive(batcher, min.y, max.y, 2 * rect_cost(batcher->canvas, min, max));
}

static bool batch_dots(Projector *self, Positions positions) {
    Batcher *batcher = (Batcher *)self;
    if (!can_draw_dots(self->line_style)) return false;
    flush_batch(batcher);
    self->failed |= !draw_dots(batcher->canvas, &self->projection, positions, self->line_style, self->error);
    return true;
}

static const uint8_t *batch_instances(Projector *self, const LobMeshData *mesh, Positions positions) {
    Batcher *batcher = (Batcher *)self;
    if (!can_splat_instances(mesh, self->line_style)) return NULL;
    flush_batch(batcher);
    const uint8_t *needs_lines =
        splat_instances(batcher->canvas, &self->projection, mesh, positions, self->line_style, self->error);
    self->failed |= !needs_lines;
    return needs_lines;
}

/// Allocates the batch, and sets up only the depth buffers that `passes` need.
static bool prepare_buffers(Canvas *canvas, unsigned passes) {
    Raster *raster = &canvas->raster;
    size_t size = raster->stride * raster->height;
    bool has_opaque = passes & (PASS_OPAQUE | PASS_DISCS), has_dimming = passes & PASS_DIMMING;
    raster->surface_z = raster->opaque_z = raster->dimming_z = NULL;
    if (!canvas->batch && !(canvas->batch = malloc(sizeof(Batch)))) return false;
    edge_cache_empty(&((Batch *)canvas->batch)->edges);
    if (canvas->is_estimate || (!has_opaque && !has_dimming)) return true;
    if (!canvas->depths && !(canvas->depths = pages_allocate_huge(3 * size * sizeof(float)))) return false;
    if (has_opaque) raster->surface_z = canvas->depths;
    if (has_opaque) raster->opaque_z = canvas->depths + size;
    if (has_dimming) raster->dimming_z = canvas->depths + 2 * size;
    return true;
}

bool draw_3d_passes(Canvas *canvas, const DrawList *list, const View *view, LobError *error) {
    if (!prepare_buffers(canvas, list->passes)) return error_no_memory(error);
    Projector projector = {projection_from_view(view, canvas->scale),
                           batch_line,
                           batch_triangle,
                           batch_disc,
                           batch_splat,
                           batch_dots,
                           batch_instances,
                           .error = error};
    Batcher batcher = {projector, canvas, .batch = canvas->batch};
    if (!canvas->is_estimate) canvas->pending_clear = argb_with_alpha(argb_from_color(list->background), 255);
    for (batcher.pass = PASS_OPAQUE; batcher.pass <= PASS_LINES && !batcher.projector.failed; batcher.pass *= 2) {
        // Dots and splats read the depth buffers outside any band.
        if (batcher.pass == PASS_LINES && raster_has_depth(&canvas->raster)) canvas_finish_clear(canvas);
        batcher.projector.failed = !project_pass(&batcher.projector, list, batcher.pass);
        if (!batcher.projector.failed) flush_batch(&batcher);
    }
    canvas_finish_clear(canvas);
    return !batcher.projector.failed;
}
