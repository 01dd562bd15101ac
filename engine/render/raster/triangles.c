/// Triangles. A pixel belongs to one if its centre does, so that neighbours leave no gap and do not overlap.
#include "render/raster/raster.h"

/// The share of its nearness by which a face yields to lines, beyond its slope; it outweighs rounding.
static const double SLACK = 4e-6;

/// A quantity that is linear across the picture: its value at the first corner, and its growth by pixel.
typedef struct Ramp {
    double start, by_x, by_y;
} Ramp;

typedef struct Ramps {
    Ramp nearness, weight, u, v;
    double bias, zoom;
} Ramps;

static Ramp ramp_of(const Facet *facet, double first, double second, double third) {
    Spot a = facet->corners[0].spot, b = facet->corners[1].spot, c = facet->corners[2].spot;
    double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    return (Ramp){first, ((second - first) * (c.y - a.y) - (third - first) * (b.y - a.y)) / area,
                  ((third - first) * (b.x - a.x) - (second - first) * (c.x - a.x)) / area};
}

static double ramp_at(Ramp ramp, LobVec2 offset) {
    return ramp.start + ramp.by_y * offset.y + ramp.by_x * offset.x;
}

static Ramps ramps_of(const Facet *facet) {
    const FacetCorner *a = &facet->corners[0], *b = a + 1, *c = a + 2;
    Ramps ramps = {ramp_of(facet, a->spot.nearness, b->spot.nearness, c->spot.nearness)};
    ramps.bias = (fabs(ramps.nearness.by_x) + fabs(ramps.nearness.by_y)) * facet->reach;
    if (!facet->texture) return ramps;
    ramps.weight = ramp_of(facet, a->weight, b->weight, c->weight);
    ramps.u = ramp_of(facet, a->uv.x * a->weight, b->uv.x * b->weight, c->uv.x * c->weight);
    ramps.v = ramp_of(facet, a->uv.y * a->weight, b->uv.y * b->weight, c->uv.y * c->weight);
    Ramp u = ramp_of(facet, a->uv.x, b->uv.x, c->uv.x), v = ramp_of(facet, a->uv.y, b->uv.y, c->uv.y);
    ramps.zoom = 1 / sqrt(fabs(u.by_x * v.by_y - u.by_y * v.by_x) * facet->texture->width * facet->texture->height);
    return ramps;
}

/// For the pixels of row `y` in `columns`.
static void find_paints(const Facet *facet, const Ramps *ramps, int y, const int *columns, int count, Paint *paints) {
    if (!facet->texture) {
        for (int i = 0; i < count; i++) paints[i] = facet->paint;
        return;
    }
    Spot origin = facet->corners[0].spot;
    double u[MAX_SAMPLES], v[MAX_SAMPLES];
    for (int i = 0; i < count; i++) {
        LobVec2 offset = {columns[i] + 0.5 - origin.x, y + 0.5 - origin.y};
        double scale = 1 / ramp_at(ramps->weight, offset);
        u[i] = ramp_at(ramps->u, offset) * scale;
        v[i] = ramp_at(ramps->v, offset) * scale;
    }
    image_sample_many(facet->texture, u, v, count, ramps->zoom, paints);
    for (int i = 0; i < count && !paint_is_opaque(facet->paint); i++)
        paints[i] = paint_with_alpha(paints[i], paint_alpha(paints[i]) * paint_alpha(facet->paint) / 255);
}

static float pushed_back(const Ramps *ramps, double nearness) {
    return (float)(nearness - ramps->bias - fabs(nearness) * SLACK);
}

static void veil_row(const Raster *raster, const Facet *facet, const Ramps *ramps, int y, Span span) {
    Spot origin = facet->corners[0].spot;
    float *veils = raster->veils + y * raster->stride;
    for (int x = span.left; x < span.right; x++) {
        float nearness = pushed_back(ramps, ramp_at(ramps->nearness, lob_vec2(x + 0.5 - origin.x, y + 0.5 - origin.y)));
        veils[x] = nearness > veils[x] ? nearness : veils[x];
    }
}

/// The common case, in a loop that vectorises: one opaque colour, with depth.
static void fill_row(const Raster *raster, const Facet *facet, const Ramps *ramps, int y, Span span) {
    const Spot origin = facet->corners[0].spot;
    const Ramps kept = {ramps->nearness, .bias = ramps->bias};
    Paint *restrict pixels = raster->pixels + (size_t)y * raster->width, paint = facet->paint;
    float *restrict surfaces = raster->surfaces + y * raster->stride, *restrict solids =
                                                                          raster->solids + y * raster->stride;
    for (int x = span.left; x < span.right; x++) {
        double nearness = ramp_at(kept.nearness, lob_vec2(x + 0.5 - origin.x, y + 0.5 - origin.y));
        float surface = (float)nearness, solid = pushed_back(&kept, nearness);
        bool is_nearest = surface >= surfaces[x];
        pixels[x] = is_nearest ? paint : pixels[x];
        solids[x] = is_nearest ? solid : solids[x];
        surfaces[x] = is_nearest ? surface : surfaces[x];
    }
}

/// The span has at most MAX_SAMPLES pixels.
static void paint_piece(const Raster *raster, const Facet *facet, const Ramps *ramps, int y, Span span) {
    Spot origin = facet->corners[0].spot;
    Paint *pixels = raster->pixels + (size_t)y * raster->width, paints[MAX_SAMPLES];
    float *surfaces = facet->pass != PASS_SCREEN && raster->surfaces ? raster->surfaces + y * raster->stride : NULL;
    double nearness[MAX_SAMPLES];
    int columns[MAX_SAMPLES] = {0}, count = 0;
    for (int x = span.left; x < span.right; x++) {
        columns[count] = x;
        if (surfaces) nearness[count] = ramp_at(ramps->nearness, lob_vec2(x + 0.5 - origin.x, y + 0.5 - origin.y));
        count += !surfaces || (float)nearness[count] >= surfaces[x];
    }
    if (count == 0) return;
    find_paints(facet, ramps, y, columns, count, paints);
    for (int i = 0; i < count; i++)
        pixels[columns[i]] = paint_is_opaque(paints[i]) ? paints[i] : paint_over(paints[i], pixels[columns[i]]);
    for (int i = 0; i < count && surfaces && facet->pass == PASS_SOLIDS; i++) {
        if (paint_alpha(paints[i]) < 128) continue;
        surfaces[columns[i]] = (float)nearness[i];
        raster->solids[y * raster->stride + columns[i]] = pushed_back(ramps, nearness[i]);
    }
}

static void paint_row(const Raster *raster, const Facet *facet, const Ramps *ramps, int y, Span span) {
    for (int x = span.left; x < span.right; x += MAX_SAMPLES)
        paint_piece(raster, facet, ramps, y, (Span){x, span.right - x < MAX_SAMPLES ? span.right : x + MAX_SAMPLES});
}

/// `upper` lies above `lower`, so that both triangles of an edge get the same answer.
static double edge_at(Spot upper, Spot lower, double y) {
    Spot start = y - upper.y < lower.y - y ? upper : lower;
    return start.x + (y - start.y) * ((lower.x - upper.x) / (lower.y - upper.y));
}

static void put_in_order(Spot *upper, Spot *lower) {
    if (upper->y <= lower->y) return;
    Spot swapped = *upper;
    *upper = *lower;
    *lower = swapped;
}

void paint_facet(const Band *band, const Facet *facet) {
    Spot high = facet->corners[0].spot, middle = facet->corners[1].spot, low = facet->corners[2].spot;
    put_in_order(&high, &middle);
    put_in_order(&middle, &low);
    put_in_order(&high, &middle);
    Area area = band->area;
    int top = pixel_from(high.y, area.top, area.bottom), bottom = pixel_from(low.y, area.top, area.bottom);
    if (top == bottom) return;
    Ramps ramps = ramps_of(facet);
    for (int y = top; y < bottom; y++) {
        double one = edge_at(high, low, y + 0.5);
        double other = y + 0.5 < middle.y ? edge_at(high, middle, y + 0.5) : edge_at(middle, low, y + 0.5);
        Span span = {pixel_from(lesser(one, other), area.left, area.right),
                     pixel_from(greater(one, other), area.left, area.right)};
        if (facet->pass == PASS_VEILS) veil_row(band->raster, facet, &ramps, y, span);
        else if (facet->pass == PASS_SOLIDS && !facet->texture) fill_row(band->raster, facet, &ramps, y, span);
        else paint_row(band->raster, facet, &ramps, y, span);
    }
}

float raster_visibility(const Raster *raster, int x, int y, float nearness, Hidden hidden) {
    size_t place = y * raster->stride + x;
    if (raster->solids && raster->solids[place] > nearness) return strength_behind_solid(hidden);
    return raster->veils && raster->veils[place] > nearness ? strength_behind_veil(hidden) : 1;
}
