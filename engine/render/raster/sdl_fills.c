/// The 2D fills, and the only file that calls SDL2_gfx. Its coordinates are whole and have 16 bits, so everything is
/// clipped in floating point first, and borders get their fractions in other ways.
#include "base/context.h"
#include "render/raster/canvas_private.h"

#include <SDL.h>
#include <SDL2_gfxPrimitives.h>

/// A polygon is filled a tile at a time, this many times too large, and then averaged down.
enum { SAMPLES = 4, TILE_WIDTH = 1024, TILE_HEIGHT = 64, ROW_WORK = 400 };

typedef struct Target {
    SDL_Surface *surface;
    SDL_Renderer *renderer;
} Target;

typedef struct Outline {
    LobVec3 *points;
    size_t count, capacity;
} Outline;

struct Fills {
    Target picture, tile;
    Outline whole, clipped, spare;
    Sint16 *coordinates;
    size_t coordinate_capacity;
};

Fills *fills_create(void) {
    return calloc(1, sizeof(Fills));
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

void fills_forget_pixels(Fills *fills) {
    close_target(&fills->picture);
}

void fills_destroy(Fills *fills) {
    if (!fills) return;
    close_target(&fills->picture);
    close_target(&fills->tile);
    free(fills->whole.points);
    free(fills->clipped.points);
    free(fills->spare.points);
    free(fills->coordinates);
    free(fills);
}

static bool is_empty(Area area) {
    return area.left >= area.right || area.top >= area.bottom;
}

static Area area_between(LobVec2 min, LobVec2 max, Area within) {
    return (Area){pixel_from(min.x, within.left, within.right), pixel_from(min.y, within.top, within.bottom),
                  pixel_from(max.x, within.left, within.right), pixel_from(max.y, within.top, within.bottom)};
}

static bool fill_area(Canvas *canvas, Area area, Paint paint) {
    const Raster *raster = &canvas->raster;
    Target *picture = &canvas->fills->picture;
    if (!picture->renderer &&
        !open_target(picture, SDL_CreateRGBSurfaceWithFormatFrom(raster->pixels, raster->width, raster->height, 32,
                                                                 raster->width * 4, SDL_PIXELFORMAT_ARGB8888)))
        return false;
    boxRGBA(picture->renderer, (Sint16)area.left, (Sint16)area.top, (Sint16)(area.right - 1), (Sint16)(area.bottom - 1),
            paint >> 16 & 255, paint >> 8 & 255, paint & 255, paint_alpha(paint));
    return SDL_RenderFlush(picture->renderer) == 0;
}

static void ink_box(Canvas *canvas, Area area, RoundedBox box, double outline, Paint paint) {
    Band band = band_of(&canvas->raster, area);
    cover_box(&band, box, outline);
    canvas->kernels->ink(&band, paint);
}

void paint_box(Canvas *canvas, RoundedBox box, double outline, Paint paint) {
    double scale = canvas->scale;
    box = (RoundedBox){lob_vec2_scale(box.center, scale), lob_vec2_scale(box.half, scale), box.radius * scale};
    LobVec2 reach = {box.half.x + outline * scale, box.half.y + outline * scale};
    canvas->work += area_work(canvas, lob_vec2_sub(box.center, reach), lob_vec2_add(box.center, reach));

    // The core is whole pixels that the corners' arcs do not reach. Opaque ones come out the same from either hand.
    double inset = 0.5 + 0.3 * box.radius;
    LobVec2 half = {box.half.x - inset, box.half.y - inset};
    Area all = canvas->band.area,
         core = area_between(lob_vec2_sub(box.center, half), lob_vec2_add(box.center, half), all);
    if (outline > 0 || !paint_is_opaque(paint) || is_empty(core) || !fill_area(canvas, core, paint)) {
        ink_box(canvas, all, box, outline * scale, paint);
        return;
    }
    ink_box(canvas, (Area){all.left, all.top, all.right, core.top}, box, 0, paint);
    ink_box(canvas, (Area){all.left, core.top, core.left, core.bottom}, box, 0, paint);
    ink_box(canvas, (Area){core.right, core.top, all.right, core.bottom}, box, 0, paint);
    ink_box(canvas, (Area){all.left, core.bottom, all.right, all.bottom}, box, 0, paint);
}

static bool reserve_points(Outline *outline, size_t count) {
    outline->count = 0;
    return memory_reserve(NULL, &outline->points, &outline->capacity, count, sizeof(LobVec3));
}

/// Keeps the part on the given `side`, 1 or -1, of `limit`.
static void clip_outline(const Outline *outline, int axis, double limit, double side, Outline *kept) {
    if (!reserve_points(kept, 2 * outline->count)) return;
    for (size_t i = 0; i < outline->count; i++) {
        LobVec3 a = outline->points[i], b = outline->points[(i + 1) % outline->count];
        bool keeps_a = (lob_vec3_component(a, axis) - limit) * side >= 0;
        bool keeps_b = (lob_vec3_component(b, axis) - limit) * side >= 0;
        if (keeps_a) kept->points[kept->count++] = a;
        if (keeps_a != keeps_b) kept->points[kept->count++] = line_crossing(a, b, axis, limit);
    }
}

static Sint16 sample_at(double offset) {
    return (Sint16)floor(clamped(offset, -2, TILE_WIDTH + 2) * SAMPLES);
}

/// Leaves the polygon's samples in the tile, as 0 or 255.
static bool sample_tile(Fills *fills, Area area) {
    clip_outline(&fills->whole, 1, area.top - 1, 1, &fills->spare);
    clip_outline(&fills->spare, 1, area.bottom + 1, -1, &fills->clipped);
    clip_outline(&fills->clipped, 0, area.left - 1, 1, &fills->spare);
    clip_outline(&fills->spare, 0, area.right + 1, -1, &fills->clipped);
    size_t count = fills->clipped.count;
    if (count < 3 || !memory_reserve(NULL, &fills->coordinates, &fills->coordinate_capacity, 2 * count, sizeof(Sint16)))
        return false;
    Sint16 *x = fills->coordinates, *y = x + count;
    for (size_t i = 0; i < count; i++) {
        x[i] = sample_at(fills->clipped.points[i].x - area.left);
        y[i] = sample_at(fills->clipped.points[i].y - area.top);
    }
    SDL_FillRect(fills->tile.surface,
                 &(SDL_Rect){0, 0, (area.right - area.left) * SAMPLES, (area.bottom - area.top) * SAMPLES}, 0);
    filledPolygonRGBA(fills->tile.renderer, x, y, (int)count, 255, 255, 255, 255);
    return SDL_RenderFlush(fills->tile.renderer) == 0;
}

static void cover_tile(Band *band, const SDL_Surface *tile, Area area) {
    for (int y = area.top; y < area.bottom; y++) {
        uint8_t *row = band_cover(band, y, area.left, area.right) + area.left;
        const uint8_t *samples = (const uint8_t *)tile->pixels + (y - area.top) * SAMPLES * tile->pitch;
        for (int x = 0; x < area.right - area.left; x++) {
            uint32_t sums = 0, four;
            for (int line = 0; line < SAMPLES; line++) {
                memcpy(&four, samples + line * tile->pitch + x * SAMPLES, sizeof four);
                sums += four & 0x01010101;
            }
            row[x] = (uint8_t)((sums * 0x01010101 >> 24) * 255 / (SAMPLES * SAMPLES));
        }
    }
}

/// Takes the polygon into `whole`, in pixels, and returns the part of the picture that it may touch.
static Area load_outline(Canvas *canvas, const double *points, size_t stride, size_t count) {
    Outline *whole = &canvas->fills->whole;
    if (count < 3 || !reserve_points(whole, count)) return (Area){0};
    LobVec3 min = {INFINITY, INFINITY, 0}, max = {-INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < count; i++) {
        LobVec3 point = {points[i * stride] * canvas->scale, points[i * stride + 1] * canvas->scale, 0};
        whole->points[whole->count++] = point;
        min = lob_vec3_min(min, point);
        max = lob_vec3_max(max, point);
    }
    return area_between(lob_vec2(min.x - 1, min.y - 1), lob_vec2(max.x + 1, max.y + 1), canvas->band.area);
}

/// Every row of samples looks at every corner, and draws a line for every other edge that crosses it.
static double polygon_work(const Outline *outline, Area area) {
    double crossings = 0, rows = area.bottom - area.top, width = area.right - area.left;
    for (size_t i = 0; i < outline->count; i++)
        crossings += fabs(clamped(outline->points[i].y, area.top, area.bottom) -
                          clamped(outline->points[(i + 1) % outline->count].y, area.top, area.bottom));
    return SAMPLES * (crossings * ROW_WORK / 2 + rows * (width + (double)outline->count));
}

void paint_polygon(Canvas *canvas, const double *points, size_t stride, size_t count, Paint paint) {
    Fills *fills = canvas->fills;
    Area area = load_outline(canvas, points, stride, count);
    if (is_empty(area)) return;
    double work = polygon_work(&fills->whole, area);
    canvas->work += work;
    if (work > MAX_PICTURE_WORK) return;
    if (!fills->tile.renderer &&
        !open_target(&fills->tile, SDL_CreateRGBSurfaceWithFormat(0, TILE_WIDTH * SAMPLES, TILE_HEIGHT * SAMPLES, 8,
                                                                  SDL_PIXELFORMAT_RGB332)))
        return;
    for (int top = area.top; top < area.bottom; top += TILE_HEIGHT)
        for (int left = area.left; left < area.right; left += TILE_WIDTH) {
            Area tile = {left, top, SDL_min(left + TILE_WIDTH, area.right), SDL_min(top + TILE_HEIGHT, area.bottom)};
            if (sample_tile(fills, tile)) cover_tile(&canvas->band, fills->tile.surface, tile);
        }
    canvas->kernels->ink(&canvas->band, paint);
}
