/// Rasterises triangles by scanline. A triangle covers a pixel if it contains the pixel's centre, so neighbours neither
/// leave gaps nor overlap.
#include "render/raster/kernels/kernels.h"

/// A face's depth bias, as a fraction of its `reversed_z`, on top of the slope-scaled bias. It exceeds rounding error.
static const float RELATIVE_DEPTH_BIAS = 4e-6f;

/// A quantity that is linear in screen space: its value at the first corner, and its change per pixel in x and y.
typedef struct Interpolant {
    double start, dx, dy;
} Interpolant;

typedef struct Interpolants {
    Interpolant reversed_z, inverse_w, u, v;
    float slope_bias;
    double zoom;
} Interpolants;

static inline Interpolant interpolant_new(const ScreenTriangle *triangle, double first, double second, double third) {
    ScreenPoint a = triangle->corners[0].point, b = triangle->corners[1].point, c = triangle->corners[2].point;
    double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    return (Interpolant){first, ((second - first) * (c.y - a.y) - (third - first) * (b.y - a.y)) / area,
                         ((third - first) * (b.x - a.x) - (second - first) * (c.x - a.x)) / area};
}

static double interpolate(Interpolant interpolant, LobVec2 offset) {
    return interpolant.start + interpolant.dy * offset.y + interpolant.dx * offset.x;
}

SPECIALIZED Interpolants set_up_triangle(const ScreenTriangle *triangle) {
    const ScreenVertex *a = &triangle->corners[0], *b = a + 1, *c = a + 2;
    Interpolants setup = {interpolant_new(triangle, a->point.reversed_z, b->point.reversed_z, c->point.reversed_z)};
    setup.slope_bias = (float)(fabs(setup.reversed_z.dx) + fabs(setup.reversed_z.dy)) * triangle->line_radius;
    if (!triangle->texture) return setup;
    setup.inverse_w = interpolant_new(triangle, a->inverse_w, b->inverse_w, c->inverse_w);
    setup.u = interpolant_new(triangle, a->uv.x * a->inverse_w, b->uv.x * b->inverse_w, c->uv.x * c->inverse_w);
    setup.v = interpolant_new(triangle, a->uv.y * a->inverse_w, b->uv.y * b->inverse_w, c->uv.y * c->inverse_w);
    Interpolant u = interpolant_new(triangle, a->uv.x, b->uv.x, c->uv.x);
    Interpolant v = interpolant_new(triangle, a->uv.y, b->uv.y, c->uv.y);
    setup.zoom = 1 / sqrt(fabs(u.dx * v.dy - u.dy * v.dx) * triangle->texture->width * triangle->texture->height);
    return setup;
}

/// Computes the colours of the pixels in row `y` at `columns`, with perspective-correct texturing.
static void shade_pixels(const ScreenTriangle *triangle, const Interpolants *setup, int y, const int *columns,
                         int count, Argb *colors) {
    if (!triangle->texture) {
        for (int i = 0; i < count; i++) colors[i] = triangle->color;
        return;
    }
    ScreenPoint origin = triangle->corners[0].point;
    double u[SAMPLE_BATCH_SIZE], v[SAMPLE_BATCH_SIZE];
    for (int i = 0; i < count; i++) {
        LobVec2 offset = {columns[i] + 0.5 - origin.x, y + 0.5 - origin.y};
        double scale = 1 / interpolate(setup->inverse_w, offset);
        u[i] = interpolate(setup->u, offset) * scale;
        v[i] = interpolate(setup->v, offset) * scale;
    }
    image_sample_many(triangle->texture, u, v, count, setup->zoom, colors);
    for (int i = 0; i < count && !argb_is_opaque(triangle->color); i++)
        colors[i] = argb_with_alpha(colors[i], argb_alpha(colors[i]) * argb_alpha(triangle->color) / 255);
}

static inline Floats biased_z(const Interpolants *setup, Floats reversed_z) {
    return reversed_z - setup->slope_bias - floats_abs(reversed_z) * RELATIVE_DEPTH_BIAS;
}

/// The depths of the LANES pixels from (`x`, `y`). They are found in doubles, so that faces in one plane tie.
static inline Floats depth_lanes(const Interpolants *setup, ScreenPoint origin, int x, int y) {
    Interpolant z = setup->reversed_z;
    Doubles across = (Doubles)LANE_INDICES + (x + 0.5) - origin.x;
    return __builtin_convertvector(z.start + z.dy * (y + 0.5 - origin.y) + z.dx * across, Floats);
}

static inline void write_dimming_row(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup,
                                     int y, Span span) {
    float *dimming_z = raster->dimming_z + y * raster->stride;
    for (int x = span.left; x < span.right; x += LANES) {
        Floats biased = biased_z(setup, depth_lanes(setup, triangle->corners[0].point, x, y));
        Floats old = floats_load(dimming_z + x);
        floats_store(dimming_z + x, floats_select((biased > old) & ((Ints)LANE_INDICES < span.right - x), biased, old));
    }
}

/// The common case: one opaque colour, with depth.
static inline void fill_opaque_row(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup,
                                   int y, Span span) {
    Argb *pixels = raster->pixels + (size_t)y * raster->width;
    float *surface_z = raster->surface_z + y * raster->stride, *opaque_z = raster->opaque_z + y * raster->stride;
    for (int x = span.left; x < span.right; x += LANES) {
        Floats surface = depth_lanes(setup, triangle->corners[0].point, x, y);
        Ints is_nearest = (surface >= floats_load(surface_z + x)) & ((Ints)LANE_INDICES < span.right - x);
        store_masked(pixels + x, is_nearest, (Ints){0} + (int32_t)triangle->color);
        store_masked(opaque_z + x, is_nearest, (Ints)biased_z(setup, surface));
        store_masked(surface_z + x, is_nearest, (Ints)surface);
    }
}

/// One translucent colour, which writes no depth.
static void tint_row(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup, int y,
                     Span span) {
    ScreenPoint origin = triangle->corners[0].point;
    Argb *pixels = raster->pixels + (size_t)y * raster->width, color = triangle->color;
    const float *surface_z = raster->surface_z ? raster->surface_z + y * raster->stride : NULL;
    for (int x = span.left; x < span.right; x++) {
        LobVec2 offset = {x + 0.5 - origin.x, y + 0.5 - origin.y};
        if (!surface_z || (float)interpolate(setup->reversed_z, offset) >= surface_z[x])
            pixels[x] = argb_over(color, pixels[x]);
    }
}

/// The general case, for textures and the 2D layer. The span has at most SAMPLE_BATCH_SIZE pixels.
static void blend_span(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup, int y,
                       Span span) {
    ScreenPoint origin = triangle->corners[0].point;
    Argb *pixels = raster->pixels + (size_t)y * raster->width, colors[SAMPLE_BATCH_SIZE];
    float *surface_z =
        triangle->pass != PASS_SCREEN && raster->surface_z ? raster->surface_z + y * raster->stride : NULL;
    double reversed_z[SAMPLE_BATCH_SIZE];
    int columns[SAMPLE_BATCH_SIZE] = {0}, count = 0;
    for (int x = span.left; x < span.right; x++) {
        columns[count] = x;
        if (surface_z)
            reversed_z[count] = interpolate(setup->reversed_z, lob_vec2(x + 0.5 - origin.x, y + 0.5 - origin.y));
        count += !surface_z || (float)reversed_z[count] >= surface_z[x];
    }
    if (count == 0) return;
    shade_pixels(triangle, setup, y, columns, count, colors);
    for (int i = 0; i < count; i++)
        pixels[columns[i]] = argb_is_opaque(colors[i]) ? colors[i] : argb_over(colors[i], pixels[columns[i]]);
    for (int i = 0; i < count && surface_z && triangle->pass == PASS_OPAQUE; i++) {
        if (argb_alpha(colors[i]) < 128) continue;
        surface_z[columns[i]] = (float)reversed_z[i];
        raster->opaque_z[y * raster->stride + columns[i]] = biased_z(setup, floats_broadcast((float)reversed_z[i]))[0];
    }
}

static void blend_row(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup, int y,
                      Span span) {
    for (int x = span.left; x < span.right; x += SAMPLE_BATCH_SIZE)
        blend_span(raster, triangle, setup, y,
                   (Span){x, span.right - x < SAMPLE_BATCH_SIZE ? span.right : x + SAMPLE_BATCH_SIZE});
}

typedef struct TriangleEdge {
    double x, y;  ///< Of the end that is nearer to the screen, since the other may be too far away to measure from.
    double slope; ///< The change in x for each row.
} TriangleEdge;

/// The ends are sorted by y, so that both triangles on an edge get the same result.
static inline TriangleEdge edge_new(ScreenPoint upper, ScreenPoint lower) {
    ScreenPoint start = fabs(upper.x) + fabs(upper.y) < fabs(lower.x) + fabs(lower.y) ? upper : lower;
    return (TriangleEdge){start.x, start.y, (lower.x - upper.x) / (lower.y - upper.y)};
}

/// The edge's x at the middle of each of the LANES rows from `top`.
static inline Floats edge_lanes(TriangleEdge edge, int top) {
    Doubles down = (Doubles)LANE_INDICES + (top + 0.5) - edge.y;
    return __builtin_convertvector(edge.x + down * edge.slope, Floats);
}

/// `first_pixel_at` for each lane.
static inline Ints first_columns_at(Floats edges, PixelRect rect) {
    Floats positions = floats_clamp(edges - 0.5f, (float)rect.left, (float)rect.right);
    Ints columns = to_ints(positions);
    return columns - (to_floats(columns) < positions);
}

static void sort_by_y(ScreenPoint *upper, ScreenPoint *lower) {
    if (upper->y <= lower->y) return;
    ScreenPoint swapped = *upper;
    *upper = *lower;
    *lower = swapped;
}

typedef void RowFunction(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup, int y,
                         Span span);

SPECIALIZED void scan_triangle(const Band *band, const ScreenTriangle *restrict triangle, RowFunction *fill_row) {
    ScreenPoint high = triangle->corners[0].point, middle = triangle->corners[1].point,
                low = triangle->corners[2].point;
    sort_by_y(&high, &middle);
    sort_by_y(&middle, &low);
    sort_by_y(&high, &middle);
    const PixelRect rect = band->rect;
    int top = first_pixel_at(high.y, rect.top, rect.bottom), bottom = first_pixel_at(low.y, rect.top, rect.bottom);
    if (top == bottom) return;
    const Raster raster = *band->raster;
    const Interpolants setup = set_up_triangle(triangle);
    const TriangleEdge tall = edge_new(high, low), upper = edge_new(high, middle), lower = edge_new(middle, low);
    bool writes_depth = triangle->pass == PASS_OPAQUE || triangle->pass == PASS_DIMMING;
    int bend = first_pixel_at(middle.y, top, bottom);
    for (int first = top; first < bottom; first += LANES) {
        Ints y = first + (Ints)LANE_INDICES, one = first_columns_at(edge_lanes(tall, first), rect);
        Ints other =
            first_columns_at(floats_select(y < bend, edge_lanes(upper, first), edge_lanes(lower, first)), rect);
        Ints lefts = ints_min(one, other), rights = ints_max(one, other);
        for (unsigned rows = lane_bits((lefts < rights) & (y < bottom)); rows; rows &= rows - 1) {
            int i = __builtin_ctz(rows);
            Span span = {lefts[i], rights[i]};
            Strips strips = strips_of(&raster, span);
            if (writes_depth) raster.depth_strips[first + i] |= strips;
            if (triangle->pass != PASS_DIMMING) raster.painted_strips[first + i] |= strips;
            fill_row(&raster, triangle, &setup, first + i, span);
        }
    }
}

void KERNEL(rasterize_triangle)(const Band *band, const ScreenTriangle *triangle) {
    if (triangle->pass == PASS_DIMMING) scan_triangle(band, triangle, write_dimming_row);
    else if (triangle->texture || triangle->pass == PASS_SCREEN) scan_triangle(band, triangle, blend_row);
    else if (triangle->pass == PASS_OPAQUE) scan_triangle(band, triangle, fill_opaque_row);
    else scan_triangle(band, triangle, tint_row);
}
