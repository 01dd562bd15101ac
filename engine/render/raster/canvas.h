/// A pixel buffer and the calls that draw on it. Positions and sizes are in units from the top left. They may be
/// fractional and may lie outside the canvas, since every call clips.
#ifndef RENDER_RASTER_CANVAS_H
#define RENDER_RASTER_CANVAS_H

#include "render/camera.h"
#include "render/draw_list.h"

enum { MAX_PICTURE_SIDE = 16384 };

typedef struct Canvas Canvas;

/// Opaque 0xAARRGGBB, top row first, with no gap between rows.
typedef struct Pixels {
    int width, height;
    uint32_t *data;
} Pixels;

typedef struct Rect {
    double x, y, width, height;
} Rect;

typedef struct TextStyle {
    double size; ///< The font's size, in units.
    LobColor color;
    Typeface typeface;
} TextStyle;

/// A new canvas has no pixels until it is resized.
Canvas *canvas_create(LobWorkers workers, LobError *error);
void canvas_destroy(Canvas *canvas);
/// `scale` is pixels per unit. Reallocates only if the width or height changes.
bool canvas_resize(Canvas *canvas, int width, int height, double scale, LobError *error);
Pixels canvas_pixels(const Canvas *canvas);
/// Makes the canvas draw on other memory of the same size, and returns the memory that it had. Swap that back before
/// resizing or destroying the canvas. Nothing else may write to that memory between two pictures drawn on it in a row.
uint32_t *canvas_swap_pixels(Canvas *canvas, uint32_t *data);

/// Renders the list, replacing every pixel. False if memory is short, or if the picture exceeds its cost budget.
bool canvas_draw_scene(Canvas *canvas, const DrawList *list, const View *view, LobError *error);

/// Clips the calls below to `area`; NULL removes the clip.
void canvas_clip(Canvas *canvas, const Rect *area);
void canvas_line(Canvas *canvas, LobVec2 a, LobVec2 b, double width, LobColor color);
/// Draws a world-space path with no depth test. Its joints are not blended twice.
void canvas_path_3d(Canvas *canvas, const View *view, const LobVec3 *points, size_t count, double width,
                    LobColor color);
void canvas_fill_rect(Canvas *canvas, Rect rect, double corner_radius, LobColor color);
void canvas_fill_circle(Canvas *canvas, LobVec2 center, double radius, LobColor color);
void canvas_fill_polygon(Canvas *canvas, const LobVec2 *points, size_t count, LobColor color);
/// Draws one line of UTF-8; `corner` is its top left.
void canvas_text(Canvas *canvas, LobVec2 corner, const char *text, TextStyle style);
LobVec2 canvas_text_size(Canvas *canvas, const char *text, TextStyle style);

#endif
