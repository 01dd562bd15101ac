/// Draws the 3D passes. Primitives are collected in batches. Each thread takes a band of rows and draws the batch in
/// order, so the pixels never depend on the number of threads.
#include "base/error.h"
#include "platform/pages.h"
#include "render/project/projector.h"
#include "render/raster/canvas_private.h"

#include <stdlib.h>

enum { BATCH_SIZE = 32768 };

typedef struct RowRange {
    uint16_t top, bottom;
} RowRange;

/// Primitives of one pass, with the rows that each may touch.
typedef struct Batch {
    RowRange rows[BATCH_SIZE];
    union {
        ScreenLine lines[BATCH_SIZE];
        ScreenTriangle triangles[BATCH_SIZE];
        ScreenDisc discs[BATCH_SIZE];
    };
} Batch;

typedef struct Batcher {
    Projector projector;
    Canvas *canvas;
    Argb background;
    Pass pass;
    Batch *batch;
    int count;
    double cost; ///< Of the batch.
} Batcher;

static void clear_depths(float *depths, const Band *band) {
    size_t stride = band->raster->stride;
    if (!depths) return;
    for (size_t i = band->rect.top * stride; i < band->rect.bottom * stride; i++) depths[i] = -INFINITY;
}

static void clear_band(const void *data, Band *band) {
    const Batcher *batcher = data;
    Argb background = batcher->background, *pixels = band->raster->pixels;
    // A pixel could alias the band's ints, so reading them in the loop would keep it from being vectorised.
    size_t width = band->raster->width, end = band->rect.bottom * width;
    for (size_t i = band->rect.top * width; i < end; i++) pixels[i] = background;
    clear_depths(band->raster->surface_z, band);
    clear_depths(band->raster->opaque_z, band);
    clear_depths(band->raster->dimming_z, band);
}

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

static void draw_band(const void *data, Band *band) {
    const Batcher *batcher = data;
    const Batch *batch = batcher->batch;
    const Kernels *kernels = batcher->canvas->kernels;
    LineStyle style = {0};
    uint16_t found[BATCH_SIZE + 1];
    for (int count = find_primitives(batcher, band->rect, found), k = 0; k < count; k++) {
        int i = found[k];
        if (k + 4 < count) prefetch_primitive(batcher, found[k + 4]);
        if (batcher->pass == PASS_LINES) {
            if (batch->lines[i].style.layer != style.layer) composite_layer(kernels, band, style);
            style = batch->lines[i].style;
            kernels->cover_line(band, &batch->lines[i]);
        } else if (batcher->pass == PASS_DISCS) rasterize_disc(band, kernels, &batch->discs[i]);
        else rasterize_triangle(band, &batch->triangles[i]);
    }
    composite_layer(kernels, band, style);
}

static void flush_batch(Batcher *batcher) {
    if (!canvas_add_cost(batcher->canvas, batcher->cost, batcher->projector.error)) batcher->projector.failed = true;
    else if (batcher->count > 0)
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
    double half = line->style.width / 2;
    commit_primitive(batcher, lesser(line->a.y, line->b.y) - half, greater(line->a.y, line->b.y) + half,
                     line_cost(line));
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

static const uint8_t *draw_instances(Projector *self, const LobMeshData *mesh, Positions positions) {
    Batcher *batcher = (Batcher *)self;
    if (!can_splat(mesh, self->line_style)) return NULL;
    flush_batch(batcher);
    const uint8_t *needs_lines =
        splat_instances(batcher->canvas, &self->projection, mesh, positions, self->line_style, self->error);
    self->failed |= !needs_lines;
    return needs_lines;
}

/// Clearing is cheap, but its cost includes an estimate for the passes: if those will wake the threads anyway, the
/// threads may as well share the clearing.
static double clear_cost(const Canvas *canvas, const DrawList *list) {
    return (double)canvas->raster.width * canvas->raster.height / 4 + 16 * list->primitive_count;
}

/// Allocates the batch, and sets up only the depth buffers that `passes` need.
static bool prepare_buffers(Canvas *canvas, unsigned passes) {
    Raster *raster = &canvas->raster;
    size_t size = raster->stride * raster->height;
    bool has_opaque = passes & (PASS_OPAQUE | PASS_DISCS), has_dimming = passes & PASS_DIMMING;
    raster->surface_z = raster->opaque_z = raster->dimming_z = NULL;
    if (!canvas->batch && !(canvas->batch = malloc(sizeof(Batch)))) return false;
    if (!has_opaque && !has_dimming) return true;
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
                           draw_instances,
                           .error = error};
    Batcher batcher = {projector, canvas, argb_with_alpha(argb_from_color(list->background), 255),
                       .batch = canvas->batch};
    canvas_run_bands(canvas, canvas->band.rect, clear_cost(canvas, list), clear_band, &batcher);
    for (batcher.pass = PASS_OPAQUE; batcher.pass <= PASS_LINES; batcher.pass *= 2) {
        if (!project_pass(&batcher.projector, list, batcher.pass)) return false;
        flush_batch(&batcher);
    }
    return !batcher.projector.failed;
}
