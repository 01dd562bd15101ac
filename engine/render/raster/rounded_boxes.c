/// The coverage of rounded boxes and circles of any size, from their signed distance function.
#include "render/raster/raster.h"

#include <string.h>

/// Negative inside.
static double signed_distance(const RoundedBox *box, double x, double y) {
    double beside = fabs(x - box->center.x) - box->half.x, above = fabs(y - box->center.y) - box->half.y;
    double across = beside + box->radius, down = above + box->radius;
    return across > 0 && down > 0 ? sqrt(across * across + down * down) - box->radius : greater(beside, above);
}

/// The pixels of row `y` whose signed distance is below `limit`.
static Span span_within(const RoundedBox *box, int y, double limit, PixelRect rect) {
    double above = fabs(y + 0.5 - box->center.y) - box->half.y, half = box->half.x + limit;
    double radius = box->radius + limit, down = above + box->radius;
    if (!(above < limit && half > 0)) return (Span){0};
    if (down > 0 && radius > 0) half += sqrt(radius - down) * sqrt(radius + down) - radius;
    return (Span){first_pixel_at(box->center.x - half, rect.left, rect.right),
                  first_pixel_at(box->center.x + half, rect.left, rect.right)};
}

static uint8_t border_coverage(const RoundedBox *box, double outline, int x, int y) {
    double peak = lesser(outline > 0 ? outline : 2 * lesser(box->half.x, box->half.y), 1);
    double distance = signed_distance(box, x + 0.5, y + 0.5);
    double amount = outline > 0 ? (outline + 1) / 2 - fabs(distance) : 0.5 - distance;
    return (uint8_t)(clamped(amount, 0, peak) * 255 + 0.5);
}

/// Within `flat`, coverage depends on the row alone.
static inline void cover_border(uint8_t *row, const RoundedBox *box, double outline, int y, Span span, Span flat) {
    for (int x = span.left; x < span.right; x++) {
        row[x] = border_coverage(box, outline, x, y);
        if (x < flat.left || x >= flat.right) continue;
        int end = flat.right < span.right ? flat.right : span.right;
        memset(row + x, row[x], end - x);
        x = end - 1;
    }
}

void cover_rounded_box(Band *band, RoundedBox box, double outline) {
    PixelRect rect = band->rect;
    double reach = (outline + 1) / 2;
    double flat_half = box.half.x - greater(box.radius, reach);
    Span flat = {first_pixel_at(box.center.x - flat_half, rect.left, rect.right),
                 first_pixel_at(box.center.x + flat_half, rect.left, rect.right)};
    int bottom = first_pixel_at(box.center.y + box.half.y + reach, rect.top, rect.bottom);
    for (int y = first_pixel_at(box.center.y - box.half.y - reach, rect.top, rect.bottom); y < bottom; y++) {
        Span outer = span_within(&box, y, reach, rect), inner = span_within(&box, y, -reach, rect);
        if (outer.left >= outer.right) continue;
        if (inner.left >= inner.right || inner.left < outer.left || inner.right > outer.right)
            inner = (Span){outer.right, outer.right};
        uint8_t *row = band_cover(band, y, outer.left, outer.right);
        cover_border(row, &box, outline, y, (Span){outer.left, inner.left}, flat);
        if (outline == 0) memset(row + inner.left, 255, inner.right - inner.left);
        cover_border(row, &box, outline, y, (Span){inner.right, outer.right}, flat);
    }
}
