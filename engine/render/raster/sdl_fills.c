/// Fills 2D boxes and polygons; the only file that calls SDL2_gfx. That library takes 16-bit integer coordinates, so
/// shapes are first clipped in floating point. Borders are anti-aliased here: by signed distance for boxes, and by
/// supersampling for polygons.
#include "base/context.h"
#include "render/raster/canvas_private.h"

#include <SDL.h>
#include <SDL2_gfxPrimitives.h>

/// A polygon is filled one tile at a time, SUPERSAMPLING times too large along each axis, and then averaged down.
enum { SUPERSAMPLING = 4, TILE_WIDTH = 1024, TILE_HEIGHT = 64, ROW_COST = 400 };

typedef struct Target {
    SDL_Surface *surface;
    SDL_Renderer *renderer;
} Target;

typedef struct Polygon {
    LobVec3 *points;
    size_t count, capacity;
} Polygon;

struct SdlFills {
    Target tile;
    Polygon whole, clipped, scratch;
    Sint16 *coordinates;
    size_t coordinate_capacity;
};

SdlFills *sdl_fills_create(void) {
    return calloc(1, sizeof(SdlFills));
}

static void close_target(Target *target) {
    if (target->renderer) SDL_DestroyRenderer(target->renderer);
    SDL_FreeSurface(target->surface);
    *target = (Target){0};
}

static bool open_target(Target *target, SDL_Surface *surface) {
    *target = (Target){surface, surface ? SDL_CreateSoftwareRenderer(surface) : NULL};
    if (!target->renderer) close_target(target);
    return target->renderer;
}

void sdl_fills_destroy(SdlFills *fills) {
    if (!fills) return;
    close_target(&fills->tile);
    free(fills->whole.points);
    free(fills->clipped.points);
    free(fills->scratch.points);
    free(fills->coordinates);
    free(fills);
}

static bool is_empty(PixelRect rect) {
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

static PixelRect pixels_between(LobVec2 min, LobVec2 max, PixelRect within) {
    return (PixelRect){
        first_pixel_at(min.x, within.left, within.right), first_pixel_at(min.y, within.top, within.bottom),
        first_pixel_at(max.x, within.left, within.right), first_pixel_at(max.y, within.top, within.bottom)};
}

static void fill_opaque_rect(const Raster *raster, PixelRect rect, Argb color) {
    Span span = {rect.left, rect.right};
    for (int y = rect.top; y < rect.bottom; y++) {
        raster_fill_span(raster, y, span, color);
        raster->painted_strips[y] |= strips_of(raster, span);
    }
}

static void composite_box(Canvas *canvas, PixelRect rect, RoundedBox box, double outline, Argb color) {
    Band band = band_new(&canvas->raster, rect);
    cover_rounded_box(&band, box, outline);
    canvas->kernels->composite(&band, color);
}

void draw_rounded_box(Canvas *canvas, RoundedBox box, double outline, Argb color) {
    double scale = canvas->scale;
    box = (RoundedBox){lob_vec2_scale(box.center, scale), lob_vec2_scale(box.half, scale), box.radius * scale};
    LobVec2 extent = {box.half.x + outline * scale, box.half.y + outline * scale};
    canvas->cost += rect_cost(canvas, lob_vec2_sub(box.center, extent), lob_vec2_add(box.center, extent));
    if (canvas->is_estimate) return;

    // The interior is the whole pixels clear of the border and the corner arcs. It is filled directly only for an
    // opaque colour, where the result is the same as from compositing.
    double inset = 0.5 + 0.3 * box.radius;
    LobVec2 half = {box.half.x - inset, box.half.y - inset};
    PixelRect all = canvas->band.rect,
              interior = pixels_between(lob_vec2_sub(box.center, half), lob_vec2_add(box.center, half), all);
    if (outline > 0 || !argb_is_opaque(color) || is_empty(interior)) {
        composite_box(canvas, all, box, outline * scale, color);
        return;
    }
    fill_opaque_rect(&canvas->raster, interior, color);
    composite_box(canvas, (PixelRect){all.left, all.top, all.right, interior.top}, box, 0, color);
    composite_box(canvas, (PixelRect){all.left, interior.top, interior.left, interior.bottom}, box, 0, color);
    composite_box(canvas, (PixelRect){interior.right, interior.top, all.right, interior.bottom}, box, 0, color);
    composite_box(canvas, (PixelRect){all.left, interior.bottom, all.right, all.bottom}, box, 0, color);
}

static bool reserve_points(Polygon *polygon, size_t count) {
    polygon->count = 0;
    return memory_reserve(NULL, &polygon->points, &polygon->capacity, count, sizeof(LobVec3));
}

/// One step of Sutherland-Hodgman clipping: keeps the part on the given `side`, 1 or -1, of `limit`.
static void clip_polygon(const Polygon *polygon, int axis, double limit, double side, Polygon *kept) {
    if (!reserve_points(kept, 2 * polygon->count)) return;
    for (size_t i = 0; i < polygon->count; i++) {
        LobVec3 a = polygon->points[i], b = polygon->points[(i + 1) % polygon->count];
        bool keeps_a = (lob_vec3_component(a, axis) - limit) * side >= 0;
        bool keeps_b = (lob_vec3_component(b, axis) - limit) * side >= 0;
        if (keeps_a) kept->points[kept->count++] = a;
        if (keeps_a != keeps_b) kept->points[kept->count++] = intersect_axis_plane(a, b, axis, limit);
    }
}

static Sint16 sample_at(double offset) {
    return (Sint16)floor(clamped(offset, -2, TILE_WIDTH + 2) * SUPERSAMPLING);
}

/// Rasterises the polygon's part within `rect` into the tile, as samples of 0 or 255.
static bool sample_tile(SdlFills *fills, PixelRect rect) {
    clip_polygon(&fills->whole, 1, rect.top - 1, 1, &fills->scratch);
    clip_polygon(&fills->scratch, 1, rect.bottom + 1, -1, &fills->clipped);
    clip_polygon(&fills->clipped, 0, rect.left - 1, 1, &fills->scratch);
    clip_polygon(&fills->scratch, 0, rect.right + 1, -1, &fills->clipped);
    size_t count = fills->clipped.count;
    if (count < 3 || !memory_reserve(NULL, &fills->coordinates, &fills->coordinate_capacity, 2 * count, sizeof(Sint16)))
        return false;
    Sint16 *x = fills->coordinates, *y = x + count;
    for (size_t i = 0; i < count; i++) {
        x[i] = sample_at(fills->clipped.points[i].x - rect.left);
        y[i] = sample_at(fills->clipped.points[i].y - rect.top);
    }
    SDL_FillRect(fills->tile.surface,
                 &(SDL_Rect){0, 0, (rect.right - rect.left) * SUPERSAMPLING, (rect.bottom - rect.top) * SUPERSAMPLING},
                 0);
    filledPolygonRGBA(fills->tile.renderer, x, y, (int)count, 255, 255, 255, 255);
    return SDL_RenderFlush(fills->tile.renderer) == 0;
}

static void cover_tile(Band *band, const SDL_Surface *tile, PixelRect rect) {
    for (int y = rect.top; y < rect.bottom; y++) {
        uint8_t *row = band_cover(band, y, rect.left, rect.right) + rect.left;
        const uint8_t *samples = (const uint8_t *)tile->pixels + (y - rect.top) * SUPERSAMPLING * tile->pitch;
        for (int x = 0; x < rect.right - rect.left; x++) {
            uint32_t sums = 0, four;
            for (int line = 0; line < SUPERSAMPLING; line++) {
                memcpy(&four, samples + line * tile->pitch + x * SUPERSAMPLING, sizeof four);
                sums += four & 0x01010101;
            }
            row[x] = (uint8_t)((sums * 0x01010101 >> 24) * 255 / (SUPERSAMPLING * SUPERSAMPLING));
        }
    }
}

/// Copies the polygon into `fills->whole`, in pixels, and returns its bounds within the clip rectangle.
static PixelRect load_polygon(Canvas *canvas, const double *points, size_t stride, size_t count) {
    Polygon *whole = &canvas->fills->whole;
    if (count < 3 || !reserve_points(whole, count)) return (PixelRect){0};
    LobVec3 min = {INFINITY, INFINITY, 0}, max = {-INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < count; i++) {
        LobVec3 point = {points[i * stride] * canvas->scale, points[i * stride + 1] * canvas->scale, 0};
        whole->points[whole->count++] = point;
        min = lob_vec3_min(min, point);
        max = lob_vec3_max(max, point);
    }
    return pixels_between(lob_vec2(min.x - 1, min.y - 1), lob_vec2(max.x + 1, max.y + 1), canvas->band.rect);
}

/// For each row of samples, SDL2_gfx visits every vertex, and draws one span for each pair of edges that cross the row.
static double polygon_cost(const Polygon *polygon, PixelRect rect) {
    double crossings = 0, rows = rect.bottom - rect.top, width = rect.right - rect.left;
    for (size_t i = 0; i < polygon->count; i++)
        crossings += fabs(clamped(polygon->points[i].y, rect.top, rect.bottom) -
                          clamped(polygon->points[(i + 1) % polygon->count].y, rect.top, rect.bottom));
    return SUPERSAMPLING * (crossings * ROW_COST / 2 + rows * (width + (double)polygon->count));
}

void fill_polygon(Canvas *canvas, const double *points, size_t stride, size_t count, Argb color) {
    SdlFills *fills = canvas->fills;
    PixelRect rect = load_polygon(canvas, points, stride, count);
    if (is_empty(rect)) return;
    double cost = polygon_cost(&fills->whole, rect);
    canvas->cost += cost;
    if (canvas->is_estimate || cost > MAX_PICTURE_COST) return;
    if (!fills->tile.renderer &&
        !open_target(&fills->tile,
                     SDL_CreateRGBSurfaceWithFormat(0, TILE_WIDTH * SUPERSAMPLING, TILE_HEIGHT * SUPERSAMPLING, 8,
                                                    SDL_PIXELFORMAT_RGB332)))
        return;
    for (int top = rect.top; top < rect.bottom; top += TILE_HEIGHT)
        for (int left = rect.left; left < rect.right; left += TILE_WIDTH) {
            PixelRect tile = {left, top, SDL_min(left + TILE_WIDTH, rect.right),
                              SDL_min(top + TILE_HEIGHT, rect.bottom)};
            if (sample_tile(fills, tile)) cover_tile(&canvas->band, fills->tile.surface, tile);
        }
    canvas->kernels->composite(&canvas->band, color);
}
