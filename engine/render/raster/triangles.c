/// Rasterises triangles by scanline. A triangle covers a pixel if it contains the pixel's centre, so neighbours neither
/// leave gaps nor overlap.
#include "render/raster/raster.h"

/// A face's depth bias, as a fraction of its `reversed_z`, on top of the slope-scaled bias. It exceeds rounding error.
static const double RELATIVE_DEPTH_BIAS = 4e-6;

/// A quantity that is linear in screen space: its value at the first corner, and its change per pixel in x and y.
typedef struct Interpolant {
    double start, dx, dy;
} Interpolant;

typedef struct Interpolants {
    Interpolant reversed_z, inverse_w, u, v;
    double slope_bias, zoom;
} Interpolants;

static Interpolant interpolant_new(const ScreenTriangle *triangle, double first, double second, double third) {
    ScreenPoint a = triangle->corners[0].point, b = triangle->corners[1].point, c = triangle->corners[2].point;
    double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    return (Interpolant){first, ((second - first) * (c.y - a.y) - (third - first) * (b.y - a.y)) / area,
                         ((third - first) * (b.x - a.x) - (second - first) * (c.x - a.x)) / area};
}

static double interpolate(Interpolant interpolant, LobVec2 offset) {
    return interpolant.start + interpolant.dy * offset.y + interpolant.dx * offset.x;
}

static Interpolants set_up_triangle(const ScreenTriangle *triangle) {
    const ScreenVertex *a = &triangle->corners[0], *b = a + 1, *c = a + 2;
    Interpolants setup = {interpolant_new(triangle, a->point.reversed_z, b->point.reversed_z, c->point.reversed_z)};
    setup.slope_bias = (fabs(setup.reversed_z.dx) + fabs(setup.reversed_z.dy)) * triangle->line_radius;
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

static float biased_z(const Interpolants *setup, double reversed_z) {
    return (float)(reversed_z - setup->slope_bias - fabs(reversed_z) * RELATIVE_DEPTH_BIAS);
}

static void write_dimming_row(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup, int y,
                              Span span) {
    ScreenPoint origin = triangle->corners[0].point;
    float *dimming_z = raster->dimming_z + y * raster->stride;
    for (int x = span.left; x < span.right; x++) {
        float reversed_z =
            biased_z(setup, interpolate(setup->reversed_z, lob_vec2(x + 0.5 - origin.x, y + 0.5 - origin.y)));
        dimming_z[x] = reversed_z > dimming_z[x] ? reversed_z : dimming_z[x];
    }
}

/// The common case, in a loop that vectorises: one opaque colour, with depth.
static void fill_opaque_row(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup, int y,
                            Span span) {
    const ScreenPoint origin = triangle->corners[0].point;
    const Interpolants local = {setup->reversed_z, .slope_bias = setup->slope_bias};
    Argb *restrict pixels = raster->pixels + (size_t)y * raster->width, color = triangle->color;
    float *restrict surface_z = raster->surface_z + y * raster->stride;
    float *restrict opaque_z = raster->opaque_z + y * raster->stride;
    for (int x = span.left; x < span.right; x++) {
        double reversed_z = interpolate(local.reversed_z, lob_vec2(x + 0.5 - origin.x, y + 0.5 - origin.y));
        float surface = (float)reversed_z, biased = biased_z(&local, reversed_z);
        bool is_nearest = surface >= surface_z[x];
        pixels[x] = is_nearest ? color : pixels[x];
        opaque_z[x] = is_nearest ? biased : opaque_z[x];
        surface_z[x] = is_nearest ? surface : surface_z[x];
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
        raster->opaque_z[y * raster->stride + columns[i]] = biased_z(setup, reversed_z[i]);
    }
}

static void blend_row(const Raster *raster, const ScreenTriangle *triangle, const Interpolants *setup, int y,
                      Span span) {
    for (int x = span.left; x < span.right; x += SAMPLE_BATCH_SIZE)
        blend_span(raster, triangle, setup, y,
                   (Span){x, span.right - x < SAMPLE_BATCH_SIZE ? span.right : x + SAMPLE_BATCH_SIZE});
}

/// The edge's x at height `y`. The ends are sorted by y, so that both triangles on an edge get the same result.
static double edge_at(ScreenPoint upper, ScreenPoint lower, double y) {
    ScreenPoint start = y - upper.y < lower.y - y ? upper : lower;
    return start.x + (y - start.y) * ((lower.x - upper.x) / (lower.y - upper.y));
}

static void sort_by_y(ScreenPoint *upper, ScreenPoint *lower) {
    if (upper->y <= lower->y) return;
    ScreenPoint swapped = *upper;
    *upper = *lower;
    *lower = swapped;
}

void rasterize_triangle(const Band *band, const ScreenTriangle *triangle) {
    ScreenPoint high = triangle->corners[0].point, middle = triangle->corners[1].point;
    ScreenPoint low = triangle->corners[2].point;
    sort_by_y(&high, &middle);
    sort_by_y(&middle, &low);
    sort_by_y(&high, &middle);
    PixelRect rect = band->rect;
    int top = first_pixel_at(high.y, rect.top, rect.bottom), bottom = first_pixel_at(low.y, rect.top, rect.bottom);
    if (top == bottom) return;
    Interpolants setup = set_up_triangle(triangle);
    for (int y = top; y < bottom; y++) {
        double one = edge_at(high, low, y + 0.5);
        double other = y + 0.5 < middle.y ? edge_at(high, middle, y + 0.5) : edge_at(middle, low, y + 0.5);
        Span span = {first_pixel_at(lesser(one, other), rect.left, rect.right),
                     first_pixel_at(greater(one, other), rect.left, rect.right)};
        if (span.left >= span.right) continue;
        if (triangle->pass == PASS_DIMMING) write_dimming_row(band->raster, triangle, &setup, y, span);
        else if (triangle->pass == PASS_OPAQUE && !triangle->texture)
            fill_opaque_row(band->raster, triangle, &setup, y, span);
        else if (triangle->pass == PASS_TRANSLUCENT && !triangle->texture)
            tint_row(band->raster, triangle, &setup, y, span);
        else blend_row(band->raster, triangle, &setup, y, span);
    }
}
