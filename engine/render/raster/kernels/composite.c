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
    Floats fraction = to_floats(bytes_load(coverage)) * (1.0f / 255);
    Ints below = {0};
    memcpy(&below, pixels, count * sizeof *pixels);
    Ints result = composite_channel(below, 0, colors, is_opaque, fraction) |
                  composite_channel(below, 8, colors, is_opaque, fraction) |
                  composite_channel(below, 16, colors, is_opaque, fraction) | ~0xffffff;
    memcpy(pixels, &result, count * sizeof *pixels);
}

/// Lists the x at which each vector with any coverage starts. Branch-free, to avoid mispredictions.
static inline int find_covered(const uint8_t *coverage, Span span, uint16_t *found) {
    int count = 0;
    for (int x = span.left; x < span.right; x += LANES) {
        uint64_t any = 0;
        memcpy(&any, coverage + x, LANES);
        found[count] = (uint16_t)x;
        count += any != 0;
    }
    return count;
}

/// With `uses_tints`, `color` is ignored.
SPECIALIZED void composite_rows(const Band *band, Argb color, bool is_opaque, bool uses_tints) {
    const Raster raster = *band->raster;
    uint16_t found[MAX_PICTURE_SIDE / LANES];
    for (int y = band->covered_top, bottom = band->covered_bottom; y < bottom; y++) {
        uint8_t *coverage = raster.coverage + y * raster.stride;
        Argb *pixels = raster.pixels + (size_t)y * raster.width;
        // Prefetch two rows down, where the shape probably continues.
        size_t ahead = y + 2 < raster.height ? 2 * raster.width : 0;
        for (int count = find_covered(coverage, raster.covered[y], found), i = 0; i < count; i++) {
            int x = found[i];
            __builtin_prefetch(pixels + ahead + x, 1);
            Ints colors = uses_tints ? ints_load((const int32_t *)raster.tints + y * raster.stride + x)
                                     : (Ints){0} + (int32_t)color;
            if (x + LANES <= raster.width) composite_lanes(pixels + x, LANES, coverage + x, colors, is_opaque);
            else composite_lanes(pixels + x, raster.width - x, coverage + x, colors, is_opaque);
            memset(coverage + x, 0, LANES);
        }
        raster.covered[y] = (Span){0};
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
