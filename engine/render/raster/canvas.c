#include "base/context.h"
#include "base/error.h"
#include "platform/pages.h"
#include "render/raster/canvas_private.h"

#include <stdlib.h>
#include <string.h>

/// What a mark costs before its first pixel, and what a row of a stroke costs beyond its width.
enum { MARK_WORK = 40, ROW_WORK = 12, TEXEL_WORK = 12 };
/// Even one thread gains from bands, whose rows stay in its cache.
enum { BANDS_PER_THREAD = 4 };
/// Less work than this is done sooner than another thread wakes.
static const double LEAST_SHARED_WORK = 1e6;

static const Kernels *fastest_kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return &avx2_kernels;
#endif
    return &portable_kernels;
}

Canvas *canvas_create(LobWorkers workers, LobError *error) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (canvas) {
        *canvas =
            (Canvas){{.workers = workers}, fastest_kernels(), 1, .fills = fills_create(), .fonts = fonts_create()};
        canvas_clip(canvas, NULL);
        if (canvas->fills && canvas->fonts) return canvas;
    }
    canvas_destroy(canvas);
    error_no_memory(error);
    return NULL;
}

static void free_raster(const Raster *raster) {
    free(raster->pixels);
    free(raster->coverage);
    free(raster->covered);
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    fills_destroy(canvas->fills);
    fonts_destroy(canvas->fonts);
    free_raster(&canvas->raster);
    free(canvas->depths);
    free(canvas->marks);
    stamper_destroy(canvas->stamper);
    free(canvas);
}

static bool replace_raster(Canvas *canvas, int width, int height, LobError *error) {
    size_t stride = (size_t)(width + 2 * ROW_PADDING - 1) / ROW_PADDING * ROW_PADDING;
    Raster raster = {width,
                     height,
                     stride,
                     pages_allocate_huge((size_t)width * height * sizeof(Paint)),
                     pages_allocate_huge(stride * height),
                     calloc(height, sizeof(Span))};
    if (!raster.pixels || !raster.coverage || !raster.covered) {
        free_raster(&raster);
        return error_no_memory(error);
    }
    fills_forget_pixels(canvas->fills);
    free_raster(&canvas->raster);
    free(canvas->depths);
    canvas->depths = NULL;
    stamper_destroy(canvas->stamper);
    canvas->stamper = NULL;
    canvas->raster = raster;
    canvas_clip(canvas, NULL);
    return true;
}

bool canvas_resize(Canvas *canvas, int width, int height, double scale, LobError *error) {
    if (width < 1 || height < 1 || width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE)
        return error_set(error, "a picture may be 1 to %d pixels a side, not %d x %d", MAX_PICTURE_SIDE, width, height);
    bool is_same = width == canvas->raster.width && height == canvas->raster.height;
    if (!is_same && !replace_raster(canvas, width, height, error)) return false;
    canvas->scale = scale;
    return true;
}

Pixels canvas_pixels(const Canvas *canvas) {
    return (Pixels){canvas->raster.width, canvas->raster.height, canvas->raster.pixels};
}

int canvas_threads(const Canvas *canvas, double work) {
    return work < LEAST_SHARED_WORK ? 1 : thread_count(&canvas->context);
}

typedef struct Banding {
    const Raster *raster;
    Area area;
    int count;
    void (*job)(const void *data, Band *band);
    const void *data;
} Banding;

static void run_band(void *data, int index) {
    const Banding *banding = data;
    Area area = banding->area;
    int height = area.bottom - area.top;
    area.bottom = area.top + height * (index + 1) / banding->count;
    area.top += height * index / banding->count;
    Band band = band_of(banding->raster, area);
    if (area.top < area.bottom) banding->job(banding->data, &band);
}

void canvas_run_bands(const Canvas *canvas, Area area, double work, void (*job)(const void *data, Band *band),
                      const void *data) {
    int threads = canvas_threads(canvas, work);
    Banding banding = {&canvas->raster, area, work < LEAST_SHARED_WORK ? 1 : (threads + 1) * BANDS_PER_THREAD, job,
                       data};
    if (threads > 1) parallel_for(&canvas->context, run_band, &banding, banding.count);
    else
        for (int i = 0; i < banding.count; i++) run_band(&banding, i);
}

bool canvas_afford(Canvas *canvas, double work, LobError *error) {
    canvas->work += work;
    // A very large picture may still be covered some dozens of times.
    double limit = greater(MAX_PICTURE_WORK, 64.0 * canvas->raster.width * canvas->raster.height);
    return canvas->work <= limit ||
           error_set(error, "a picture may paint at most %.0f million pixels, counting each overlap", limit / 1e6);
}

double stroke_work(const Stroke *stroke) {
    float across = fabsf(stroke->b.x - stroke->a.x), down = fabsf(stroke->b.y - stroke->a.y), width = stroke->pen.width;
    return MARK_WORK + (down + width) * (width + ROW_WORK) + across * (width + 1);
}

double area_work(const Canvas *canvas, LobVec2 min, LobVec2 max) {
    double width = canvas->raster.width, height = canvas->raster.height;
    return MARK_WORK + (clamped(max.x, 0, width) - clamped(min.x, 0, width) + ROW_WORK) *
                           (clamped(max.y, 0, height) - clamped(min.y, 0, height));
}

double facet_work(const Canvas *canvas, const Facet *facet) {
    Spot a = facet->corners[0].spot, b = facet->corners[1].spot, c = facet->corners[2].spot;
    LobVec2 min = {lesser(a.x, lesser(b.x, c.x)), lesser(a.y, lesser(b.y, c.y))};
    LobVec2 max = {greater(a.x, greater(b.x, c.x)), greater(a.y, greater(b.y, c.y))};
    double area = fabs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    double rows = area_work(canvas, min, lob_vec2(min.x, max.y));
    return rows + lesser(area, area_work(canvas, min, max)) * (facet->texture ? TEXEL_WORK : 2);
}

bool canvas_draw_scene(Canvas *canvas, const DrawList *list, const View *view, LobError *error) {
    canvas->work = 0;
    canvas_clip(canvas, NULL);
    return paint_world(canvas, list, view, error) && paint_overlay(canvas, list, view, error);
}

void canvas_clip(Canvas *canvas, const Rect *area) {
    Area all = {0, 0, canvas->raster.width, canvas->raster.height}, kept = all;
    if (area) {
        kept.left = pixel_from(area->x * canvas->scale, 0, all.right);
        kept.top = pixel_from(area->y * canvas->scale, 0, all.bottom);
        kept.right = pixel_from((area->x + area->width) * canvas->scale, kept.left, all.right);
        kept.bottom = pixel_from((area->y + area->height) * canvas->scale, kept.top, all.bottom);
    }
    canvas->band = band_of(&canvas->raster, kept);
}

static Stroke stroke_on_top(const Canvas *canvas, double width) {
    Pen pen = {.width = (float)(clamped(width, 0, MAX_LINE_WIDTH) * canvas->scale), .hidden = HIDDEN_SHOW};
    return (Stroke){.a.strength = 1, .b.strength = 1, .pen = pen};
}

void cover_line(Canvas *canvas, LobVec2 a, LobVec2 b, double width) {
    Stroke stroke = stroke_on_top(canvas, width);
    Spot from = {a.x * canvas->scale, a.y * canvas->scale}, to = {b.x * canvas->scale, b.y * canvas->scale};
    if (!stroke_between(from, to, lob_vec2(canvas->raster.width, canvas->raster.height), &stroke)) return;
    canvas->kernels->cover_stroke(&canvas->band, &stroke);
    canvas->work += stroke_work(&stroke);
}

void canvas_line(Canvas *canvas, LobVec2 a, LobVec2 b, double width, LobColor color) {
    cover_line(canvas, a, b, width);
    canvas->kernels->ink(&canvas->band, paint_of(color));
}

void canvas_path_3d(Canvas *canvas, const View *view, const LobVec3 *points, size_t count, double width,
                    LobColor color) {
    Lens lens = lens_of(view, canvas->scale);
    for (size_t i = 1; i < count; i++) {
        Stroke stroke = stroke_on_top(canvas, width);
        if (lens_stroke(&lens, moved_point(&lens.view, points[i - 1]), moved_point(&lens.view, points[i]), &stroke))
            canvas->kernels->cover_stroke(&canvas->band, &stroke);
    }
    canvas->kernels->ink(&canvas->band, paint_of(color));
}

void canvas_fill_rect(Canvas *canvas, Rect rect, double corner_radius, LobColor color) {
    LobVec2 half = {rect.width / 2, rect.height / 2};
    if (!(half.x > 0 && half.y > 0)) return;
    RoundedBox box = {{rect.x + half.x, rect.y + half.y}, half, clamped(corner_radius, 0, lesser(half.x, half.y))};
    paint_box(canvas, box, 0, paint_of(color));
}

void canvas_fill_circle(Canvas *canvas, LobVec2 center, double radius, LobColor color) {
    if (radius > 0) paint_box(canvas, (RoundedBox){center, {radius, radius}, radius}, 0, paint_of(color));
}

void canvas_fill_polygon(Canvas *canvas, const LobVec2 *points, size_t count, LobColor color) {
    paint_polygon(canvas, (const double *)points, 2, count, paint_of(color));
}

void canvas_text(Canvas *canvas, LobVec2 corner, const char *text, TextStyle style) {
    paint_text(canvas, corner, (TextLine){text, strlen(text), style.typeface, style.size}, paint_of(style.color));
}

LobVec2 canvas_text_size(Canvas *canvas, const char *text, TextStyle style) {
    TextLine line = {text, strlen(text), style.typeface, style.size};
    return lob_vec2(fonts_measure(canvas->fonts, line, canvas->scale), style.size * LINE_HEIGHT);
}
