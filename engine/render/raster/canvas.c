#include "base/context.h"
#include "base/error.h"
#include "platform/pages.h"
#include "render/raster/canvas_private.h"

#include <stdlib.h>
#include <string.h>

/// What a mark costs before its first pixel, and what a row of a stroke costs beyond its width.
enum { PRIMITIVE_COST = 40, ROW_COST = 12, TEXEL_COST = 12 };
/// Even one thread gains from bands, whose rows stay in its cache.
enum { BANDS_PER_THREAD = 4 };
/// Less work than this is done sooner than another thread wakes.
static const double MIN_PARALLEL_COST = 1e6;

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
            (Canvas){{.workers = workers}, fastest_kernels(), 1, .fills = sdl_fills_create(), .fonts = fonts_create()};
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
    sdl_fills_destroy(canvas->fills);
    fonts_destroy(canvas->fonts);
    free_raster(&canvas->raster);
    free(canvas->depths);
    free(canvas->batch);
    instance_renderer_destroy(canvas->instance_renderer);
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
    sdl_fills_detach(canvas->fills);
    free_raster(&canvas->raster);
    free(canvas->depths);
    canvas->depths = NULL;
    instance_renderer_destroy(canvas->instance_renderer);
    canvas->instance_renderer = NULL;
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

bool canvas_add_cost(Canvas *canvas, double cost, LobError *error) {
    canvas->cost += cost;
    // A very large picture may still be covered some dozens of times.
    double limit = greater(MAX_PICTURE_COST, 64.0 * canvas->raster.width * canvas->raster.height);
    return canvas->cost <= limit ||
           error_set(error, "a picture may paint at most %.0f million pixels, counting each overlap", limit / 1e6);
}

double line_cost(const ScreenLine *line) {
    float across = fabsf(line->b.x - line->a.x), down = fabsf(line->b.y - line->a.y), width = line->style.width;
    return PRIMITIVE_COST + (down + width) * (width + ROW_COST) + across * (width + 1);
}

double rect_cost(const Canvas *canvas, LobVec2 min, LobVec2 max) {
    double width = canvas->raster.width, height = canvas->raster.height;
    return PRIMITIVE_COST + (clamped(max.x, 0, width) - clamped(min.x, 0, width) + ROW_COST) *
                                (clamped(max.y, 0, height) - clamped(min.y, 0, height));
}

double triangle_cost(const Canvas *canvas, const ScreenTriangle *triangle) {
    ScreenPoint a = triangle->corners[0].point, b = triangle->corners[1].point, c = triangle->corners[2].point;
    LobVec2 min = {lesser(a.x, lesser(b.x, c.x)), lesser(a.y, lesser(b.y, c.y))};
    LobVec2 max = {greater(a.x, greater(b.x, c.x)), greater(a.y, greater(b.y, c.y))};
    double area = fabs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    double rows = rect_cost(canvas, min, lob_vec2(min.x, max.y));
    return rows + lesser(area, rect_cost(canvas, min, max)) * (triangle->texture ? TEXEL_COST : 2);
}

bool canvas_draw_scene(Canvas *canvas, const DrawList *list, const View *view, LobError *error) {
    canvas->cost = 0;
    canvas_clip(canvas, NULL);
    return draw_3d_passes(canvas, list, view, error) && draw_overlay(canvas, list, view, error);
}

void canvas_clip(Canvas *canvas, const Rect *area) {
    PixelRect all = {0, 0, canvas->raster.width, canvas->raster.height}, kept = all;
    if (area) {
        kept.left = first_pixel_at(area->x * canvas->scale, 0, all.right);
        kept.top = first_pixel_at(area->y * canvas->scale, 0, all.bottom);
        kept.right = first_pixel_at((area->x + area->width) * canvas->scale, kept.left, all.right);
        kept.bottom = first_pixel_at((area->y + area->height) * canvas->scale, kept.top, all.bottom);
    }
    canvas->band = band_new(&canvas->raster, kept);
}

static ScreenLine overlay_line(const Canvas *canvas, double width) {
    LineStyle style = {.width = (float)(clamped(width, 0, MAX_LINE_WIDTH) * canvas->scale), .hidden = HIDDEN_SHOW};
    return (ScreenLine){.a.intensity = 1, .b.intensity = 1, .style = style};
}

void cover_line_2d(Canvas *canvas, LobVec2 a, LobVec2 b, double width) {
    ScreenLine line = overlay_line(canvas, width);
    ScreenPoint from = {a.x * canvas->scale, a.y * canvas->scale}, to = {b.x * canvas->scale, b.y * canvas->scale};
    if (!clip_to_screen(from, to, lob_vec2(canvas->raster.width, canvas->raster.height), &line)) return;
    canvas->kernels->cover_line(&canvas->band, &line);
    canvas->cost += line_cost(&line);
}

void canvas_line(Canvas *canvas, LobVec2 a, LobVec2 b, double width, LobColor color) {
    cover_line_2d(canvas, a, b, width);
    canvas->kernels->composite(&canvas->band, argb_from_color(color));
}

void canvas_path_3d(Canvas *canvas, const View *view, const LobVec3 *points, size_t count, double width,
                    LobColor color) {
    Projection projection = projection_from_view(view, canvas->scale);
    for (size_t i = 1; i < count; i++) {
        ScreenLine line = overlay_line(canvas, width);
        if (project_line(&projection, transform_point(&projection.view, points[i - 1]),
                         transform_point(&projection.view, points[i]), &line))
            canvas->kernels->cover_line(&canvas->band, &line);
    }
    canvas->kernels->composite(&canvas->band, argb_from_color(color));
}

void canvas_fill_rect(Canvas *canvas, Rect rect, double corner_radius, LobColor color) {
    LobVec2 half = {rect.width / 2, rect.height / 2};
    if (!(half.x > 0 && half.y > 0)) return;
    RoundedBox box = {{rect.x + half.x, rect.y + half.y}, half, clamped(corner_radius, 0, lesser(half.x, half.y))};
    draw_rounded_box(canvas, box, 0, argb_from_color(color));
}

void canvas_fill_circle(Canvas *canvas, LobVec2 center, double radius, LobColor color) {
    if (radius > 0) draw_rounded_box(canvas, (RoundedBox){center, {radius, radius}, radius}, 0, argb_from_color(color));
}

void canvas_fill_polygon(Canvas *canvas, const LobVec2 *points, size_t count, LobColor color) {
    fill_polygon(canvas, (const double *)points, 2, count, argb_from_color(color));
}

void canvas_text(Canvas *canvas, LobVec2 corner, const char *text, TextStyle style) {
    draw_text_line(canvas, corner, (TextLine){text, strlen(text), style.typeface, style.size},
                   argb_from_color(style.color));
}

LobVec2 canvas_text_size(Canvas *canvas, const char *text, TextStyle style) {
    TextLine line = {text, strlen(text), style.typeface, style.size};
    return lob_vec2(fonts_measure(canvas->fonts, line, canvas->scale), style.size * LINE_HEIGHT);
}
