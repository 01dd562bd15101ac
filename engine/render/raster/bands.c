/// Divides the rows of a picture into bands, and runs a job on each, in parallel when the cost justifies it.
#include "base/context.h"
#include "render/raster/canvas_private.h"

/// Even a single thread gains from bands, because the rows of a band stay in its cache.
enum { BANDS_PER_THREAD = 4 };
/// A job that costs less than this is done before another thread could wake.
static const double MIN_PARALLEL_COST = 1e6;

int canvas_thread_count(const Canvas *canvas, double cost) {
    return cost < MIN_PARALLEL_COST ? 1 : thread_count(&canvas->context);
}

typedef struct BandJob {
    const Raster *raster;
    PixelRect rect;
    int count;
    void (*job)(const void *data, Band *band);
    const void *data;
} BandJob;

static void run_band(void *data, int index) {
    const BandJob *bands = data;
    PixelRect rect = bands->rect;
    int height = rect.bottom - rect.top;
    rect.bottom = rect.top + height * (index + 1) / bands->count;
    rect.top += height * index / bands->count;
    Band band = band_new(bands->raster, rect);
    if (rect.top < rect.bottom) bands->job(bands->data, &band);
}

void canvas_run_bands(const Canvas *canvas, PixelRect rect, double cost, void (*job)(const void *data, Band *band),
                      const void *data) {
    int threads = canvas_thread_count(canvas, cost);
    BandJob bands = {&canvas->raster, rect, cost < MIN_PARALLEL_COST ? 1 : (threads + 1) * BANDS_PER_THREAD, job, data};
    if (threads > 1) parallel_for(&canvas->context, run_band, &bands, bands.count);
    else
        for (int i = 0; i < bands.count; i++) run_band(&bands, i);
}
