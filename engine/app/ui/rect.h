/// Layout by cutting strips off rectangles.
#ifndef APP_UI_RECT_H
#define APP_UI_RECT_H

#include "render/raster/canvas.h"

bool rect_contains(Rect rect, LobVec2 point);
/// Its width or height is negative if the two are apart.
Rect rect_intersection(Rect a, Rect b);
bool rects_overlap(Rect a, Rect b);
Rect rect_inset(Rect rect, double x, double y);

/// Each returns a strip of `rect`, and leaves the rest there.
Rect cut_left(Rect *rect, double width);
Rect cut_right(Rect *rect, double width);
Rect cut_top(Rect *rect, double height);
Rect cut_bottom(Rect *rect, double height);

#endif
