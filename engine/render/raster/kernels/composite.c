/// Blends a colour into the pixels, weighted by the coverage buffer.
#include "render/raster/canvas.h"
#include "render/raster/kernels/kernels.h"

/// The colour's alpha blends sRGB values, as in CSS. Coverage then blends their squares: roughly linear light.
static inline Ints composite_channel(Ints pixels, int shift, Ints colors, bool is_opaque, Floats coverage) {
    Floats below = to_floats(pixels >> shift & 255), result = to_floats(colors >> shift & 255);
    if (!is_opaque) result = below + (result - below) * (to_floats(colors >> 24 & 255) / 255);
    Floats light = below * below * (1 - coverage) + result * result * coverage;
    return to_ints(floats_sqrt(light) + 0.5f) << shift;
}

static inline void composite_lanes(Argb *pixels, size_t count, const uint8_t *coverage, Ints colors, bool is_opaque) {
    if (is_opaque && count == LANES && memcmp(coverage, &(uint64_t){UINT64_MAX}, LANES) == 0) {
        memcpy(pixels, &colors, sizeof colors);
        return;
    }
    Floats fraction = to_floats(bytes_load(coverage)) * (1.0f / 255);
    Ints below = {0};
    memcpy(&below, pixels, count * sizeof *pixels);
    Ints result = composite_channel(below, 0, colors, is_opaque, fraction) |
                  composite_channel(below, 8, colors, is_opaque, fraction) |
                  composite_channel(below, 16, colors, is_opaque, fraction) | ~0xffffff;
    memcpy(pixels, &result, count * sizeof *pixels);
}

/// Where a vector of pixels starts.
typedef struct Position {
    uint16_t x, y;
} Position;

/// Covered vectors are listed until there are this many, so that their pixels can be fetched ahead.
enum { LIST_SIZE = 256, PREFETCH_DISTANCE = 16 };

/// Lists the vectors of a row that have any coverage. Branch-free, to avoid mispredictions.
static inline int find_covered(const Raster *raster, int y, Span span, Position *found) {
    const uint8_t *coverage = raster->coverage + y * raster->stride;
    int count = 0;
    for (int x = span.left; x < span.right; x += LANES) {
        uint64_t any = 0;
        memcpy(&any, coverage + x, LANES);
        found[count] = (Position){(uint16_t)x, (uint16_t)y};
        count += any != 0;
    }
    return count;
}

static inline Argb *pixel_at(const Raster *raster, Position at) {
    return raster->pixels + (size_t)at.y * raster->width + at.x;
}

/// With `uses_tints`, `color` is ignored.
SPECIALIZED void composite_rows(const Band *band, Argb color, bool is_opaque, bool uses_tints) {
    const Raster raster = *band->raster;
    Position found[LIST_SIZE + MAX_PICTURE_SIDE / LANES];
    for (int y = band->covered_top, bottom = band->covered_bottom; y < bottom;) {
        int count = 0;
        for (; y < bottom && count < LIST_SIZE; y++) {
            Span span = raster.covered[y];
            raster.covered[y] = (Span){0};
            if (span.left >= span.right) continue;
            raster.painted_strips[y] |= strips_of(&raster, span);
            __builtin_prefetch(raster.pixels + (size_t)y * raster.width + span.left, 1);
            count += find_covered(&raster, y, span, found + count);
        }
        for (int i = 0; i < count; i++) {
            if (i + PREFETCH_DISTANCE < count)
                __builtin_prefetch(pixel_at(&raster, found[i + PREFETCH_DISTANCE]) + LANES / 2, 1);
            size_t index = found[i].y * raster.stride + found[i].x;
            Ints colors = uses_tints ? ints_load((const int32_t *)raster.tints + index) : (Ints){0} + (int32_t)color;
            Argb *pixels = pixel_at(&raster, found[i]);
            int room = raster.width - found[i].x;
            if (room >= LANES) composite_lanes(pixels, LANES, raster.coverage + index, colors, is_opaque);
            else composite_lanes(pixels, room, raster.coverage + index, colors, is_opaque);
            memset(raster.coverage + index, 0, LANES);
        }
    }
}

void KERNEL(composite)(Band *band, Argb color) {
    if (argb_is_opaque(color)) composite_rows(band, color, true, false);
    else composite_rows(band, color, false, false);
    *band = band_new(band->raster, band->rect);
}

void KERNEL(composite_tints)(Band *band) {
    composite_rows(band, 0, false, true);
    *band = band_new(band->raster, band->rect);
}

void KERNEL(add_coverage)(uint8_t *restrict sums, const uint8_t *restrict coverage, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t headroom = (uint8_t)~sums[i];
        sums[i] += coverage[i] < headroom ? coverage[i] : headroom;
    }
}
