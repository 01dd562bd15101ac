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
typedef struct Area {
    int left, top, right, bottom;
} Area;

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
    float *surfaces, *solids, *veils;
} Raster;

typedef struct Band {
    const Raster *raster;
    Area area;
    int covered_top, covered_bottom;
} Band;

static inline Band band_of(const Raster *raster, Area area) {
    return (Band){raster, area, area.bottom, area.top};
}

/// The first pixel whose centre is at or after `edge`, kept between `min` and `max`.
static inline int pixel_from(double edge, int min, int max) {
    double place = clamped(edge - 0.5, min, max);
    return (int)place + ((int)place < place);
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

typedef struct Swarm Swarm;
typedef struct Sheet Sheet;

/// The loops that are built once for each kind of processor. All builds give the same pixels.
typedef struct Kernels {
    void (*cover_stroke)(Band *band, const Stroke *stroke);
    /// Paints what is covered, and clears the coverage.
    void (*ink)(Band *band, Paint paint);
    /// Each takes at most CHUNK particles; see swarm.h.
    void (*stamp_dots)(const Swarm *swarm, Sheet *sheet, size_t first, int count);
    void (*stamp_meshes)(const Swarm *swarm, Sheet *sheet, size_t first, int count);
    /// Adds with saturation.
    void (*add_coverage)(uint8_t *sums, const uint8_t *amounts, size_t count);
} Kernels;

extern const Kernels portable_kernels, avx2_kernels;

/// How much of a line shows at that pixel: 1, DIMMED_STRENGTH or 0.
float raster_visibility(const Raster *raster, int x, int y, float nearness, Hidden hidden);
/// What is left of a line behind a solid, and behind a veil.
static inline float strength_behind_solid(Hidden hidden) {
    return hidden == HIDDEN_SHOW ? 1 : hidden == HIDDEN_DIM ? DIMMED_STRENGTH : 0;
}

static inline float strength_behind_veil(Hidden hidden) {
    return hidden == HIDDEN_SHOW ? 1 : hidden == HIDDEN_HIDE ? 0 : DIMMED_STRENGTH;
}

void paint_facet(const Band *band, const Facet *facet);
void paint_disc(Band *band, const Kernels *kernels, const Disc *disc);
/// Covers the box's outline, or all of it if `outline` is 0.
void cover_box(Band *band, RoundedBox box, double outline);

#endif
