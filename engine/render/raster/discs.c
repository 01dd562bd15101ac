/// Rasterises the camera-facing discs of the 3D scene, with a depth test.
#include "render/raster/raster.h"

/// The depth bias of a disc, as a fraction of its `reversed_z`, so that a line at the same depth is not hidden.
static const float DISC_DEPTH_BIAS = 1e-5f;

/// Clears the band's coverage wherever a nearer surface hides it. If `is_opaque`, writes the depth of each remaining
/// pixel that is at least half covered.
static void test_and_write_depth(const Band *band, float reversed_z, bool is_opaque) {
    const Raster *raster = band->raster;
    float biased_z = reversed_z - fabsf(reversed_z) * DISC_DEPTH_BIAS;
    for (int y = band->covered_top; y < band->covered_bottom; y++) {
        uint8_t *restrict coverage = raster->coverage + y * raster->stride;
        float *restrict surface_z = raster->surface_z + y * raster->stride;
        float *restrict opaque_z = raster->opaque_z + y * raster->stride;
        Span span = raster->covered[y];
        if (is_opaque && span.left < span.right) raster->depth_strips[y] |= strips_of(raster, span);
        for (int x = span.left; x < span.right; x++) {
            coverage[x] = surface_z[x] > reversed_z ? 0 : coverage[x];
            if (!is_opaque || coverage[x] < 128) continue;
            surface_z[x] = reversed_z;
            opaque_z[x] = biased_z;
        }
    }
}

static void draw_circle(Band *band, const Kernels *kernels, const ScreenDisc *disc, double outline, Argb color) {
    double radius = disc->radius - outline / 2;
    cover_rounded_box(band, (RoundedBox){{disc->center.x, disc->center.y}, {radius, radius}, radius}, outline);
    test_and_write_depth(band, (float)disc->center.reversed_z, argb_is_opaque(color));
    kernels->composite(band, color);
}

void rasterize_disc(Band *band, const Kernels *kernels, const ScreenDisc *disc) {
    if (argb_alpha(disc->color) > 0) draw_circle(band, kernels, disc, 0, disc->color);
    if (disc->outline_width > 0)
        draw_circle(band, kernels, disc, lesser(disc->outline_width, disc->radius), disc->outline_color);
}
