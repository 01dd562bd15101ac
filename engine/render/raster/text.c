/// Draws a line of text. Glyphs are placed on whole pixels, which keeps them sharp.
#include "render/raster/canvas_private.h"

static void cover_glyph(Canvas *canvas, const Glyph *glyph, double pen_x, double baseline) {
    PixelRect rect = canvas->band.rect;
    double x = pen_x + glyph->left, y = baseline + glyph->top;
    int left = first_pixel_at(x, rect.left, rect.right),
        right = first_pixel_at(x + glyph->width, rect.left, rect.right);
    int top = first_pixel_at(y, rect.top, rect.bottom),
        bottom = first_pixel_at(y + glyph->height, rect.top, rect.bottom);
    canvas->cost += (right - left) * (bottom - top);
    if (left == right || canvas->is_estimate) return;
    for (int row = top; row < bottom; row++) {
        uint8_t *coverage = band_cover(&canvas->band, row, left, right) + left;
        const uint8_t *source = glyph->coverage + (row - (int)y) * glyph->width + (left - (int)x);
        for (int i = 0; i < right - left; i++) coverage[i] = source[i] > coverage[i] ? source[i] : coverage[i];
    }
}

void draw_text_line(Canvas *canvas, LobVec2 corner, TextLine line, Argb color) {
    double pen_x = round(corner.x * canvas->scale), baseline = round((corner.y + line.size * BASELINE) * canvas->scale);
    double end = canvas->band.rect.right + line.size * canvas->scale;
    while (line.length > 0 && pen_x < end) {
        const Glyph *glyph = fonts_take_glyph(canvas->fonts, &line, canvas->scale);
        cover_glyph(canvas, glyph, pen_x, baseline);
        pen_x += glyph->advance;
    }
    canvas->kernels->composite(&canvas->band, color);
    canvas->cost += fonts_take_cost(canvas->fonts);
}
