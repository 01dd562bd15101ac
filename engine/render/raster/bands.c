/// Divides the rows of a picture into bands, and runs a job on each, in parallel when the cost justifies it.
#include "base/context.h"
#include "render/raster/canvas_private.h"

/// Even a single thread gains from bands, because the rows of a band stay in its cache.
enum { BANDS_PER_THREAD = 4, TALL_BANDS_PER_THREAD = 2 };
/// A job that costs less than this is done before another thread could wake.
static const double MIN_PARALLEL_COST = 1e6;

int canvas_thread_count(const Canvas *canvas, double cost) {
    return cost < MIN_PARALLEL_COST ? 1 : thread_count(&canvas->context);
}

void canvas_run_jobs(const Canvas *canvas, double cost, LobJob *job, void *data, int count) {
    parallel_for(canvas_thread_count(canvas, cost) > 1 ? &canvas->context : NULL, job, data, count);
}

typedef struct BandJob {
    const Raster *raster;
    PixelRect rect;
    int count;
    Argb clear; ///< As `Canvas.pending_clear`.
    BandFunction *job;
    const void *data;
} BandJob;

/// Removes the first run of strips, and returns its pixels up to `width`.
static Span take_run(const Raster *raster, Strips *strips, int width) {
    int first = __builtin_ctzll(*strips);
    Strips carried = *strips + ((Strips)1 << first);
    int right = (carried ? __builtin_ctzll(carried) : 64) << raster->strip_shift;
    *strips &= carried;
    return (Span){first << raster->strip_shift, right < width ? right : width};
}

static void clear_depths(float *depths, size_t row_start, Span span) {
    for (int x = span.left; depths && x < span.right; x++) depths[row_start + x] = -INFINITY;
}

static void clear_row(const Raster *raster, int y, Argb background) {
    while (raster->painted_strips[y])
        raster_fill_span(raster, y, take_run(raster, &raster->painted_strips[y], raster->width), background);
    while (raster->depth_strips[y]) {
        Span span = take_run(raster, &raster->depth_strips[y], (int)raster->stride);
        clear_depths(raster->surface_z, y * raster->stride, span);
        clear_depths(raster->opaque_z, y * raster->stride, span);
        clear_depths(raster->dimming_z, y * raster->stride, span);
    }
}

/// Marks every strip of a buffer that the last clear did not leave as this one will.
static void prepare_clear(Canvas *canvas) {
    const Raster *raster = &canvas->raster;
    Cleared last = canvas->cleared, next = {raster->pixels, canvas->pending_clear, raster->opaque_z, raster->dimming_z};
    for (int y = 0; y < raster->height; y++) {
        if (next.pixels != last.pixels || next.background != last.background) raster->painted_strips[y] = UINT64_MAX;
        if (next.opaque_z != last.opaque_z || next.dimming_z != last.dimming_z) raster->depth_strips[y] = UINT64_MAX;
    }
    canvas->cleared = next;
}

static void run_band(void *data, int index) {
    const BandJob *bands = data;
    PixelRect rect = bands->rect;
    int height = rect.bottom - rect.top;
    rect.bottom = rect.top + height * (index + 1) / bands->count;
    rect.top += height * index / bands->count;
    // The first and the last band also clear the rest of the picture.
    int rows = bands->raster->height, first = index == 0 ? 0 : (int)clamped(rect.top, 0, rows);
    int end = index == bands->count - 1 ? rows : (int)clamped(rect.bottom, 0, rows);
    for (int y = first; bands->clear && y < end; y++) clear_row(bands->raster, y, bands->clear);
    Band band = band_new(bands->raster, rect);
    if (bands->job && rect.top < rect.bottom) bands->job(bands->data, &band);
}

static void run_bands(Canvas *canvas, PixelRect rect, double cost, int per_thread, BandFunction *job,
                      const void *data) {
    if (canvas->pending_clear) {
        prepare_clear(canvas);
        cost += (double)canvas->raster.width * canvas->raster.height / 4;
    }
    bool is_small = cost < MIN_PARALLEL_COST && !canvas->pending_clear;
    int count = is_small ? 1 : (canvas_thread_count(canvas, cost) + 1) * per_thread;
    BandJob bands = {&canvas->raster, rect, count, canvas->pending_clear, job, data};
    canvas->pending_clear = 0;
    canvas_run_jobs(canvas, cost, run_band, &bands, count);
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
