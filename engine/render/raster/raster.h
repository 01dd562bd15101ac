/// The buffers of a picture, and the loops that fill them.
///
/// Lines, outlines and glyphs are first written to the *coverage* buffer, and then *composited* in one colour. Coverage
/// is blended in linear light, not in sRGB values, so that a line's weight is even wherever it falls between pixels.
///
/// Every loop works on one *band* of rows, and no pixel's value depends on where the band ends.
#ifndef RENDER_RASTER_RASTER_H
#define RENDER_RASTER_RASTER_H

#include "render/project/projection.h"

/// Pixels from `left` and `top` up to, but not including, `right` and `bottom`.
typedef struct PixelRect {
    int left, top, right, bottom;
} PixelRect;

/// The pixels of a row from `left` up to, but not including, `right`. Empty when `right` is 0.
typedef struct Span {
    int left, right;
} Span;

/// A bit for each of the 64 or fewer *strips* of equal width that a row is cut into.
typedef uint64_t Strips;

/// Coverage and depth rows have at least this much room after their last pixel.
enum { ROW_PADDING = 32 };

typedef struct Raster {
    int width, height;
    size_t stride; ///< Elements in a row of the coverage, depth and tint buffers. A row of `pixels` has `width`.
    Argb *pixels;
    uint8_t *coverage; ///< Compositing resets it to zero.
    Span *covered;     ///< For each row, the span outside which its coverage is zero.
    // Depth buffers: the greatest `reversed_z` at each pixel, or NULL if the picture has no such faces. `surface_z` is
    // for opaque faces and discs, and is exact. Lines are tested against `opaque_z` and `dimming_z`, which are biased
    // away from the eye, so that a line on a face passes.
    float *surface_z, *opaque_z, *dimming_z;
    // For each row, the strips that have been written since the last clear. The next clear leaves the others alone.
    Strips *painted_strips, *depth_strips;
    int strip_shift; ///< A strip is 2 to this power pixels wide.
    Argb *tints;     ///< The colour of each pixel that a graded line has covered. NULL until a picture has such lines.
} Raster;

/// Whether there is anything for lines to be behind.
static inline bool raster_has_depth(const Raster *raster) {
    return raster->opaque_z || raster->dimming_z;
}

/// Those that the span touches. It must not be empty.
static inline Strips strips_of(const Raster *raster, Span span) {
    return ((Strips)2 << ((span.right - 1) >> raster->strip_shift)) - ((Strips)1 << (span.left >> raster->strip_shift));
}

/// Fetches the pixels two rows down meanwhile, since a fill probably continues there. The caller marks the strips.
static inline void raster_fill_span(const Raster *raster, int y, Span span, Argb color) {
    enum { CACHE_LINE_PIXELS = 16 };
    Argb *row = raster->pixels + (size_t)y * raster->width;
    for (int x = span.left; x < span.right && y + 2 < raster->height; x += CACHE_LINE_PIXELS)
        __builtin_prefetch(row + 2 * raster->width + x, 1);
    for (int x = span.left; x < span.right; x++) row[x] = color;
}

typedef struct Band {
    const Raster *raster;
    PixelRect rect;
    int covered_top, covered_bottom; ///< The rows that have coverage to composite.
} Band;

static inline Band band_new(const Raster *raster, PixelRect rect) {
    return (Band){raster, rect, rect.bottom, rect.top};
}

/// The first pixel whose centre is at or after `edge`, clamped to `min` and `max`.
static inline int first_pixel_at(double edge, int min, int max) {
    double position = clamped(edge - 0.5, min, max);
    return (int)position + ((int)position < position);
}

/// Grows `span` to hold `added`.
static inline void span_include(Span *span, Span added) {
    span->left = span->right == 0 || added.left < span->left ? added.left : span->left;
    span->right = added.right > span->right ? added.right : span->right;
}

static inline void band_include_rows(Band *band, int top, int bottom) {
    band->covered_top = top < band->covered_top ? top : band->covered_top;
    band->covered_bottom = bottom > band->covered_bottom ? bottom : band->covered_bottom;
}

/// Returns the coverage of row `y`, and records that the caller will write to it from `left` up to `right`.
static inline uint8_t *band_cover(Band *band, int y, int left, int right) {
    span_include(&band->raster->covered[y], (Span){left, right});
    band_include_rows(band, y, y + 1);
    return band->raster->coverage + y * band->raster->stride;
}

static inline void band_cover_all(Band *band) {
    for (int y = band->rect.top; y < band->rect.bottom; y++) band_cover(band, y, band->rect.left, band->rect.right);
}

typedef struct Splat Splat;
typedef struct MeshInstances MeshInstances;
typedef struct CulledChunk CulledChunk;
typedef struct Dots Dots;
typedef struct AccumulationBuffer AccumulationBuffer;

/// The inner loops, which are built once for each instruction set. All builds give the same pixels.
typedef struct Kernels {
    void (*cover_line)(Band *band, const ScreenLine *line);
    /// Covers those of the splats that `indices` lists. `layer` is the style of what has been covered. It is composited
    /// and replaced whenever a splat is of another layer.
    void (*cover_splats)(Band *band, const Projection *projection, const Splat *splats, const uint16_t *indices,
                         int count, LineStyle *layer);
    /// Blends `color` into the band's pixels, weighted by their coverage, and clears the coverage.
    void (*composite)(Band *band, Argb color);
    /// The same for graded lines, with each pixel's own tint.
    void (*composite_tints)(Band *band);
    void (*rasterize_triangle)(const Band *band, const ScreenTriangle *triangle);
    // For instances.h. Each `count` is at most CHUNK_SIZE.
    void (*cull_instances)(const MeshInstances *meshes, size_t first, int count, CulledChunk *kept);
    void (*add_instances)(Band *band, const MeshInstances *meshes, const CulledChunk *chunks, int chunk_count);
    void (*add_dots)(const Dots *dots, AccumulationBuffer *buffer, size_t first, int count);
    /// Adds with saturation.
    void (*add_coverage)(uint8_t *sums, const uint8_t *coverage, size_t count);
} Kernels;

extern const Kernels portable_kernels, avx2_kernels;

/// Composites the lines that have been covered, the last of which had this style.
static inline void composite_layer(const Kernels *kernels, Band *band, LineStyle style) {
    if (style.is_graded) kernels->composite_tints(band);
    else kernels->composite(band, style.color);
}

static inline float intensity_behind_opaque(HiddenMode hidden) {
    return hidden == HIDDEN_SHOW ? 1 : hidden == HIDDEN_DIM ? DIMMED_INTENSITY : 0;
}

static inline float intensity_behind_dimming(HiddenMode hidden) {
    return hidden == HIDDEN_SHOW ? 1 : hidden == HIDDEN_HIDE ? 0 : DIMMED_INTENSITY;
}

/// The depth test for lines. Returns the intensity at one pixel: 1, DIMMED_INTENSITY or 0.
static inline float raster_visibility(const Raster *raster, int x, int y, float reversed_z, HiddenMode hidden) {
    size_t index = y * raster->stride + x;
    if (raster->opaque_z && raster->opaque_z[index] > reversed_z) return intensity_behind_opaque(hidden);
    return raster->dimming_z && raster->dimming_z[index] > reversed_z ? intensity_behind_dimming(hidden) : 1;
}

void rasterize_disc(Band *band, const Kernels *kernels, const ScreenDisc *disc);
/// Writes the coverage of an outline `outline` pixels wide, or of the whole box if `outline` is 0.
void cover_rounded_box(Band *band, RoundedBox box, double outline);

#endif
