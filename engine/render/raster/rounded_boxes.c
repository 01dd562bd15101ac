/// Rounded boxes and discs, of any size, from the distance to their border.
#include "render/raster/raster.h"

#include <string.h>

/// Negative inside.
static double distance_to(const RoundedBox *box, double x, double y) {
    double beside = fabs(x - box->center.x) - box->half.x, above = fabs(y - box->center.y) - box->half.y;
    double across = beside + box->radius, down = above + box->radius;
    return across > 0 && down > 0 ? sqrt(across * across + down * down) - box->radius : greater(beside, above);
}

/// The pixels of a row whose distance is below `limit`.
static Span span_within(const RoundedBox *box, int y, double limit, Area area) {
    double above = fabs(y + 0.5 - box->center.y) - box->half.y, half = box->half.x + limit;
    double radius = box->radius + limit, down = above + box->radius;
    if (!(above < limit && half > 0)) return (Span){0};
    if (down > 0 && radius > 0) half += sqrt(radius - down) * sqrt(radius + down) - radius;
    return (Span){pixel_from(box->center.x - half, area.left, area.right),
                  pixel_from(box->center.x + half, area.left, area.right)};
}

static void cover_border(uint8_t *row, const RoundedBox *box, double outline, int y, Span span) {
    double peak = lesser(outline > 0 ? outline : 2 * lesser(box->half.x, box->half.y), 1);
    for (int x = span.left; x < span.right; x++) {
        double distance = distance_to(box, x + 0.5, y + 0.5);
        double amount = outline > 0 ? (outline + 1) / 2 - fabs(distance) : 0.5 - distance;
        row[x] = (uint8_t)(clamped(amount, 0, peak) * 255 + 0.5);
    }
}

void cover_box(Band *band, RoundedBox box, double outline) {
    Area area = band->area;
    double reach = (outline + 1) / 2;
    int bottom = pixel_from(box.center.y + box.half.y + reach, area.top, area.bottom);
    for (int y = pixel_from(box.center.y - box.half.y - reach, area.top, area.bottom); y < bottom; y++) {
        Span outer = span_within(&box, y, reach, area), inner = span_within(&box, y, -reach, area);
        if (outer.left >= outer.right) continue;
        if (inner.left >= inner.right || inner.left < outer.left || inner.right > outer.right)
            inner = (Span){outer.right, outer.right};
        uint8_t *row = band_cover(band, y, outer.left, outer.right);
        cover_border(row, &box, outline, y, (Span){outer.left, inner.left});
        if (outline == 0) memset(row + inner.left, 255, inner.right - inner.left);
        cover_border(row, &box, outline, y, (Span){inner.right, outer.right});
    }
}

/// Uncovers what lies behind a nearer surface. If the rest is solid, it becomes the nearest.
static void settle_depth(const Band *band, float nearness, bool is_solid) {
    const Raster *raster = band->raster;
    float yielding = nearness - fabsf(nearness) * 1e-5f;
    for (int y = band->covered_top; y < band->covered_bottom; y++) {
        uint8_t *restrict amounts = raster->coverage + y * raster->stride;
        float *restrict surfaces = raster->surfaces + y * raster->stride;
        float *restrict solids = raster->solids + y * raster->stride;
        Span span = raster->covered[y];
        for (int x = span.left; x < span.right; x++) {
            amounts[x] = surfaces[x] > nearness ? 0 : amounts[x];
            if (!is_solid || amounts[x] < 128) continue;
            surfaces[x] = nearness;
            solids[x] = yielding;
        }
    }
}

static void paint_round(Band *band, const Kernels *kernels, const Disc *disc, double outline, Paint paint) {
    double radius = disc->radius - outline / 2;
    cover_box(band, (RoundedBox){{disc->center.x, disc->center.y}, {radius, radius}, radius}, outline);
    settle_depth(band, (float)disc->center.nearness, paint_is_opaque(paint));
    kernels->ink(band, paint);
}

void paint_disc(Band *band, const Kernels *kernels, const Disc *disc) {
    if (paint_alpha(disc->paint) > 0) paint_round(band, kernels, disc, 0, disc->paint);
    if (disc->rim_width > 0) paint_round(band, kernels, disc, lesser(disc->rim_width, disc->radius), disc->rim_paint);
}
