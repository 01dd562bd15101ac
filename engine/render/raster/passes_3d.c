/// Paints the world. Marks are gathered in batches; each thread then takes a band of rows and goes through the batch
/// in order, so the pixels never depend on the number of threads.
#include "base/error.h"
#include "platform/pages.h"
#include "render/project/projector.h"
#include "render/raster/canvas_private.h"

#include <stdlib.h>

enum { BATCH_SIZE = 32768 };

typedef struct RowRange {
    uint16_t top, bottom;
} RowRange;

/// Marks of one pass.
typedef struct Batch {
    RowRange rows[BATCH_SIZE];
    union {
        Stroke strokes[BATCH_SIZE];
        Facet facets[BATCH_SIZE];
        Disc discs[BATCH_SIZE];
    };
} Batch;

typedef struct Painter {
    Projector projector;
    Canvas *canvas;
    Paint background;
    Pass pass;
    Batch *batch;
    int count;
    double work; ///< Of the batch.
} Painter;

static void clear_depths(float *depths, const Band *band) {
    size_t stride = band->raster->stride;
    if (!depths) return;
    for (size_t i = band->area.top * stride; i < band->area.bottom * stride; i++) depths[i] = -INFINITY;
}

static void clear_band(const void *data, Band *band) {
    const Painter *painter = data;
    Paint background = painter->background, *pixels = band->raster->pixels;
    // A pixel could alias the band's ints, so reading them in the loop would keep it from being vectorised.
    size_t width = band->raster->width, end = band->area.bottom * width;
    for (size_t i = band->area.top * width; i < end; i++) pixels[i] = background;
    clear_depths(band->raster->surfaces, band);
    clear_depths(band->raster->solids, band);
    clear_depths(band->raster->veils, band);
}

/// Lists the marks that may touch the area, with no branch to guess wrong.
static int find_marks(const Painter *painter, Area area, uint16_t *found) {
    const RowRange *rows = painter->batch->rows;
    int count = 0;
    for (int i = 0; i < painter->count; i++) {
        found[count] = (uint16_t)i;
        count += (rows[i].top < area.bottom) & (rows[i].bottom > area.top);
    }
    return count;
}

static void fetch_mark(const Painter *painter, int index) {
    size_t size = painter->pass == PASS_LINES   ? sizeof(Stroke)
                  : painter->pass == PASS_DISCS ? sizeof(Disc)
                                                : sizeof(Facet);
    const char *mark = (const char *)painter->batch->strokes + index * size;
    for (size_t part = 0; part < size; part += 64) __builtin_prefetch(mark + part);
}

static void paint_band(const void *data, Band *band) {
    const Painter *painter = data;
    const Batch *batch = painter->batch;
    const Kernels *kernels = painter->canvas->kernels;
    Pen pen = {0};
    uint16_t found[BATCH_SIZE + 1];
    for (int count = find_marks(painter, band->area, found), k = 0; k < count; k++) {
        int i = found[k];
        if (k + 4 < count) fetch_mark(painter, found[k + 4]);
        if (painter->pass == PASS_LINES) {
            if (batch->strokes[i].pen.layer != pen.layer) kernels->ink(band, pen.paint);
            pen = batch->strokes[i].pen;
            kernels->cover_stroke(band, &batch->strokes[i]);
        } else if (painter->pass == PASS_DISCS) paint_disc(band, kernels, &batch->discs[i]);
        else paint_facet(band, &batch->facets[i]);
    }
    kernels->ink(band, pen.paint);
}

static void paint_batch(Painter *painter) {
    if (!canvas_afford(painter->canvas, painter->work, painter->projector.error)) painter->projector.failed = true;
    else if (painter->count > 0)
        canvas_run_bands(painter->canvas, painter->canvas->band.area, painter->work, paint_band, painter);
    painter->count = 0;
    painter->work = 0;
}

/// Accepts the mark that has been written at the end of the batch.
static void add_mark(Painter *painter, double top, double bottom, double work) {
    int height = painter->canvas->raster.height;
    RowRange rows = {(uint16_t)clamped(top - 1, 0, height), (uint16_t)clamped(bottom + 2, 0, height)};
    if (rows.top == rows.bottom) return;
    painter->batch->rows[painter->count++] = rows;
    painter->work += work;
    if (painter->count == BATCH_SIZE) paint_batch(painter);
}

static void take_stroke(Projector *self, const Stroke *stroke) {
    Painter *painter = (Painter *)self;
    painter->batch->strokes[painter->count] = *stroke;
    double half = stroke->pen.width / 2;
    add_mark(painter, lesser(stroke->a.y, stroke->b.y) - half, greater(stroke->a.y, stroke->b.y) + half,
             stroke_work(stroke));
}

static void take_facet(Projector *self, const Facet *facet) {
    Painter *painter = (Painter *)self;
    painter->batch->facets[painter->count] = *facet;
    double a = facet->corners[0].spot.y, b = facet->corners[1].spot.y, c = facet->corners[2].spot.y;
    add_mark(painter, lesser(a, lesser(b, c)), greater(a, greater(b, c)), facet_work(painter->canvas, facet));
}

static void take_disc(Projector *self, const Disc *disc) {
    Painter *painter = (Painter *)self;
    painter->batch->discs[painter->count] = *disc;
    LobVec2 min = {disc->center.x - disc->radius, disc->center.y - disc->radius};
    LobVec2 max = {disc->center.x + disc->radius, disc->center.y + disc->radius};
    add_mark(painter, min.y, max.y, 2 * area_work(painter->canvas, min, max));
}

static const uint8_t *take_swarm(Projector *self, const LobMeshData *mesh, Places places) {
    Painter *painter = (Painter *)self;
    if (!can_stamp(mesh, self->pen)) return NULL;
    paint_batch(painter);
    const uint8_t *large = paint_swarm(painter->canvas, &self->lens, mesh, places, self->pen, self->error);
    self->failed |= !large;
    return large;
}

/// Clearing is quick, but if the threads will be woken for what follows, they may as well share it.
static double clear_work(const Canvas *canvas, const DrawList *list) {
    return (double)canvas->raster.width * canvas->raster.height / 4 + 16 * list->parts;
}

/// A picture with nothing to hide behind has no depths.
static bool prepare_buffers(Canvas *canvas, unsigned passes) {
    Raster *raster = &canvas->raster;
    size_t size = raster->stride * raster->height;
    bool has_solids = passes & (PASS_SOLIDS | PASS_DISCS), has_veils = passes & PASS_VEILS;
    raster->surfaces = raster->solids = raster->veils = NULL;
    if (!canvas->marks && !(canvas->marks = malloc(sizeof(Batch)))) return false;
    if (!has_solids && !has_veils) return true;
    if (!canvas->depths && !(canvas->depths = pages_allocate_huge(3 * size * sizeof(float)))) return false;
    if (has_solids) raster->surfaces = canvas->depths;
    if (has_solids) raster->solids = canvas->depths + size;
    if (has_veils) raster->veils = canvas->depths + 2 * size;
    return true;
}

bool paint_world(Canvas *canvas, const DrawList *list, const View *view, LobError *error) {
    if (!prepare_buffers(canvas, list->passes)) return error_no_memory(error);
    Projector projector = {
        lens_of(view, canvas->scale), take_stroke, take_facet, take_disc, take_swarm, .error = error};
    Painter painter = {projector, canvas, paint_with_alpha(paint_of(list->background), 255), .batch = canvas->marks};
    canvas_run_bands(canvas, canvas->band.area, clear_work(canvas, list), clear_band, &painter);
    for (painter.pass = PASS_SOLIDS; painter.pass <= PASS_LINES; painter.pass *= 2) {
        if (!project_pass(&painter.projector, list, painter.pass)) return false;
        paint_batch(&painter);
    }
    return !painter.projector.failed;
}
