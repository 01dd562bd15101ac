/// Divides the rows of a picture into bands, and runs a job on each, in parallel when the cost justifies it.
#include "base/context.h"
#include "render/raster/canvas_private.h"

#include <string.h>

/// Even a single thread gains from bands, because the rows of a band stay in its cache.
enum { BANDS_PER_THREAD = 4, TALL_BANDS_PER_THREAD = 2 };
/// A job that costs less than this is done before another thread could wake.
static const double MIN_PARALLEL_COST = 1e6;

int canvas_thread_count(const Canvas *canvas, double cost) {
    return cost < MIN_PARALLEL_COST ? 1 : thread_count(&canvas->context);
}

typedef struct BandJob {
    const Raster *raster;
    PixelRect rect;
    int count;
    Argb clear; ///< As `Canvas.pending_clear`.
    BandFunction *job;
    const void *data;
} BandJob;

static void clear_depths(float *depths, size_t first, size_t end) {
    for (size_t i = first; depths && i < end; i++) depths[i] = -INFINITY;
}

static void clear_rows(const Raster *raster, int top, int bottom, Argb background) {
    size_t first = top > 0 ? top : 0, end = (size_t)clamped(bottom, 0, raster->height), width = raster->width;
    if (first >= end) return;
    // Copying a row is quicker than filling one, because `memcpy` need not fetch the memory that it overwrites.
    Argb *row = raster->pixels + first * width;
    for (size_t x = 0; x < width; x++) row[x] = background;
    for (size_t y = first + 1; y < end; y++) memcpy(raster->pixels + y * width, row, width * sizeof *row);
    clear_depths(raster->surface_z, first * raster->stride, end * raster->stride);
    clear_depths(raster->opaque_z, first * raster->stride, end * raster->stride);
    clear_depths(raster->dimming_z, first * raster->stride, end * raster->stride);
}

static void run_band(void *data, int index) {
    const BandJob *bands = data;
    PixelRect rect = bands->rect;
    int height = rect.bottom - rect.top;
    rect.bottom = rect.top + height * (index + 1) / bands->count;
    rect.top += height * index / bands->count;
    // The first and the last band also clear the rest of the picture.
    if (bands->clear)
        clear_rows(bands->raster, index == 0 ? 0 : rect.top,
                   index == bands->count - 1 ? bands->raster->height : rect.bottom, bands->clear);
    Band band = band_new(bands->raster, rect);
    if (bands->job && rect.top < rect.bottom) bands->job(bands->data, &band);
}

static void run_bands(Canvas *canvas, PixelRect rect, double cost, int per_thread, BandFunction *job,
                      const void *data) {
    if (canvas->pending_clear) cost += (double)canvas->raster.width * canvas->raster.height / 4;
    int threads = canvas_thread_count(canvas, cost), count = cost < MIN_PARALLEL_COST ? 1 : (threads + 1) * per_thread;
    BandJob bands = {&canvas->raster, rect, count, canvas->pending_clear, job, data};
    canvas->pending_clear = 0;
    if (threads > 1) parallel_for(&canvas->context, run_band, &bands, bands.count);
    else
        for (int i = 0; i < bands.count; i++) run_band(&bands, i);
}

void canvas_run_bands(Canvas *canvas, PixelRect rect, double cost, BandFunction *job, const void *data) {
    run_bands(canvas, rect, cost, BANDS_PER_THREAD, job, data);
}

void canvas_run_tall_bands(Canvas *canvas, PixelRect rect, double cost, BandFunction *job, const void *data) {
    run_bands(canvas, rect, cost, TALL_BANDS_PER_THREAD, job, data);
}

void canvas_finish_clear(Canvas *canvas) {
    if (canvas->pending_clear)
        canvas_run_bands(canvas, (PixelRect){0, 0, canvas->raster.width, canvas->raster.height}, 0, NULL, NULL);
}
