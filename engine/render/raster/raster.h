/// The buffers of a picture, and the loops that fill them.
///
/// Lines, outlines and letters are first gathered as *coverage*, and then inked in one colour. Coverage is blended as
/// light, not as sRGB numbers, which keeps a line's weight even wherever it falls between pixels.
///
/// Every loop works on one band of rows. What it does to a pixel never depends on where the band ends.
#ifndef RENDER_RASTER_RASTER_H
#define RENDER_RASTER_RASTER_H

#include "render/project/primitives.h"

/// Pixels from `left` and `top` up to, but not including, `right` and `bottom`.
typedef struct PixelRect {
    int left, top, right, bottom;
} PixelRect;

/// Empty when `right` is 0.
typedef struct Span {
    int left, right;
} Span;

/// Coverage and depth rows have at least this much room after their last pixel.
enum { ROW_PADDING = 32 };

typedef struct Raster {
    int width, height;
    size_t stride; ///< Of all but `pixels`.
    Paint *pixels;
    uint8_t *coverage; ///< All zero between inkings.
    Span *covered;     ///< For each row, where its coverage may not be zero.
    // The nearness of what is nearest at each pixel; NULL if the picture has no such thing. `solids` and `veils` are
    // pushed back a little, so that lines which lie on a face pass.
    float *surface_z, *opaque_z, *dimming_z;
} Raster;

typedef struct Band {
    const Raster *raster;
    PixelRect rect;
    int covered_top, covered_bottom;
} Band;

static inline Band band_new(const Raster *raster, PixelRect rect) {
    return (Band){raster, rect, rect.bottom, rect.top};
}

/// The first pixel whose centre is at or after `edge`, kept between `min` and `max`.
static inline int first_pixel_at(double edge, int min, int max) {
    double position = clamped(edge - 0.5, min, max);
    return (int)position + ((int)position < position);
}

/// Returns the row's coverage, and notes that it will be changed from `left` up to `right`.
static inline uint8_t *band_cover(Band *band, int y, int left, int right) {
    Span *span = &band->raster->covered[y];
    span->left = span->right == 0 || left < span->left ? left : span->left;
    span->right = right > span->right ? right : span->right;
    band->covered_top = y < band->covered_top ? y : band->covered_top;
    band->covered_bottom = y >= band->covered_bottom ? y + 1 : band->covered_bottom;
    return band->raster->coverage + y * band->raster->stride;
}

typedef struct Instances Instances;
typedef struct AccumulationBuffer AccumulationBuffer;

/// The loops that are built once for each kind of processor. All builds give the same pixels.
typedef struct Kernels {
    void (*cover_line)(Band *band, const ScreenLine *line);
    /// Paints what is covered, and clears the coverage.
    void (*composite)(Band *band, Paint color);
    /// Each takes at most CHUNK particles; see swarm.h.
    void (*splat_dots)(const Instances *instances, AccumulationBuffer *buffer, size_t first, int count);
    void (*splat_meshes)(const Instances *instances, AccumulationBuffer *buffer, size_t first, int count);
    /// Adds with saturation.
    void (*add_coverage)(uint8_t *sums, const uint8_t *coverage, size_t count);
} Kernels;

extern const Kernels portable_kernels, avx2_kernels;

/// What is left of a line behind a solid, and behind a veil.
static inline float intensity_behind_opaque(HiddenMode hidden) {
    return hidden == HIDDEN_SHOW ? 1 : hidden == HIDDEN_DIM ? DIMMED_INTENSITY : 0;
}

static inline float intensity_behind_dimming(HiddenMode hidden) {
    return hidden == HIDDEN_SHOW ? 1 : hidden == HIDDEN_HIDE ? 0 : DIMMED_INTENSITY;
}

/// How much of a line shows at that pixel: 1, DIMMED_STRENGTH or 0.
static inline float raster_visibility(const Raster *raster, int x, int y, float reversed_z, HiddenMode hidden) {
    size_t index = y * raster->stride + x;
    if (raster->opaque_z && raster->opaque_z[index] > reversed_z) return intensity_behind_opaque(hidden);
    return raster->dimming_z && raster->dimming_z[index] > reversed_z ? intensity_behind_dimming(hidden) : 1;
}

void rasterize_triangle(const Band *band, const ScreenTriangle *triangle);
void rasterize_disc(Band *band, const Kernels *kernels, const ScreenDisc *disc);
/// Covers the box's outline, or all of it if `outline` is 0.
void cover_rounded_box(Band *band, RoundedBox box, double outline);

#endif
