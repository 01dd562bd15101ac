/// Letters sit on whole pixels, which keeps them sharp.
#include "render/raster/canvas_private.h"

static void cover_glyph(Canvas *canvas, const Glyph *glyph, double pen, double baseline) {
    Area area = canvas->band.area;
    double x = pen + glyph->left, y = baseline + glyph->top;
    int left = pixel_from(x, area.left, area.right), right = pixel_from(x + glyph->width, area.left, area.right);
    int top = pixel_from(y, area.top, area.bottom), bottom = pixel_from(y + glyph->height, area.top, area.bottom);
    if (left == right) return;
    for (int row = top; row < bottom; row++) {
        uint8_t *amounts = band_cover(&canvas->band, row, left, right) + left;
        const uint8_t *source = glyph->coverage + (row - (int)y) * glyph->width + (left - (int)x);
        for (int i = 0; i < right - left; i++) amounts[i] = source[i] > amounts[i] ? source[i] : amounts[i];
    }
    canvas->work += (right - left) * (bottom - top);
}

void paint_text(Canvas *canvas, LobVec2 corner, TextLine line, Paint paint) {
    double pen = round(corner.x * canvas->scale), baseline = round((corner.y + line.size * BASELINE) * canvas->scale);
    double end = canvas->band.area.right + line.size * canvas->scale;
    while (line.length > 0 && pen < end) {
        const Glyph *glyph = fonts_take_glyph(canvas->fonts, &line, canvas->scale);
        cover_glyph(canvas, glyph, pen, baseline);
        pen += glyph->advance;
    }
    canvas->kernels->ink(&canvas->band, paint);
    canvas->work += fonts_take_work(canvas->fonts);
}
