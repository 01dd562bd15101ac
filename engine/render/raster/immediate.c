/// The calls of canvas.h that draw at once, without a draw list. The user interface is drawn with them.
#include "render/raster/canvas_private.h"

#include <string.h>

static ScreenLine overlay_line(const Canvas *canvas, double width) {
    LineStyle style = {.width = (float)(clamped(width, 0, MAX_LINE_WIDTH) * canvas->scale), .hidden = HIDDEN_SHOW};
    return (ScreenLine){.a.intensity = 1, .b.intensity = 1, .style = style};
}

void cover_line_2d(Canvas *canvas, LobVec2 a, LobVec2 b, const Style *style) {
    ScreenLine line = overlay_line(canvas, style->width);
    line.style.color = style->color;
    line.style.is_graded = style->is_graded;
    ScreenPoint from = {a.x * canvas->scale, a.y * canvas->scale}, to = {b.x * canvas->scale, b.y * canvas->scale};
    if (!clip_to_screen(from, to, lob_vec2(canvas->raster.width, canvas->raster.height), &line)) return;
    if (!canvas->is_estimate) canvas->kernels->cover_line(&canvas->band, &line);
    canvas->cost += line_cost(&line);
}

void canvas_line(Canvas *canvas, LobVec2 a, LobVec2 b, double width, LobColor color) {
    cover_line_2d(canvas, a, b, &(Style){.width = (float)width});
    canvas->kernels->composite(&canvas->band, argb_from_color(color));
}

void canvas_path_3d(Canvas *canvas, const View *view, const LobVec3 *points, size_t count, double width,
                    LobColor color) {
    Projection projection = projection_from_view(view, canvas->scale);
    for (size_t i = 1; i < count; i++) {
        ScreenLine line = overlay_line(canvas, width);
        if (project_line(&projection, transform_point(&projection.view, points[i - 1]),
                         transform_point(&projection.view, points[i]), &line))
            canvas->kernels->cover_line(&canvas->band, &line);
    }
    canvas->kernels->composite(&canvas->band, argb_from_color(color));
}

void canvas_fill_rect(Canvas *canvas, Rect rect, double corner_radius, LobColor color) {
    LobVec2 half = {rect.width / 2, rect.height / 2};
    if (!(half.x > 0 && half.y > 0)) return;
    RoundedBox box = {{rect.x + half.x, rect.y + half.y}, half, clamped(corner_radius, 0, lesser(half.x, half.y))};
    draw_rounded_box(canvas, box, 0, argb_from_color(color));
}

void canvas_fill_circle(Canvas *canvas, LobVec2 center, double radius, LobColor color) {
    if (radius > 0) draw_rounded_box(canvas, (RoundedBox){center, {radius, radius}, radius}, 0, argb_from_color(color));
}

void canvas_fill_polygon(Canvas *canvas, const LobVec2 *points, size_t count, LobColor color) {
    fill_polygon(canvas, (const double *)points, 2, count, argb_from_color(color));
}

void canvas_text(Canvas *canvas, LobVec2 corner, const char *text, TextStyle style) {
    draw_text_line(canvas, corner, (TextLine){text, strlen(text), style.typeface, style.size},
                   argb_from_color(style.color));
}

LobVec2 canvas_text_size(Canvas *canvas, const char *text, TextStyle style) {
    TextLine line = {text, strlen(text), style.typeface, style.size};
    return lob_vec2(fonts_measure(canvas->fonts, line, canvas->scale), style.size * LINE_HEIGHT);
}
