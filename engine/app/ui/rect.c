#include "app/ui/rect.h"

bool rect_contains(Rect rect, LobVec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

Rect rect_intersection(Rect a, Rect b) {
    double x = fmax(a.x, b.x), y = fmax(a.y, b.y);
    return (Rect){x, y, fmin(a.x + a.width, b.x + b.width) - x, fmin(a.y + a.height, b.y + b.height) - y};
}

bool rects_overlap(Rect a, Rect b) {
    Rect shared = rect_intersection(a, b);
    return shared.width > 0 && shared.height > 0;
}

Rect rect_inset(Rect rect, double x, double y) {
    return (Rect){rect.x + x, rect.y + y, fmax(rect.width - 2 * x, 0), fmax(rect.height - 2 * y, 0)};
}

Rect cut_left(Rect *rect, double width) {
    Rect strip = {rect->x, rect->y, fmin(width, rect->width), rect->height};
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

Rect cut_right(Rect *rect, double width) {
    width = fmin(width, rect->width);
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

Rect cut_top(Rect *rect, double height) {
    Rect strip = {rect->x, rect->y, rect->width, fmin(height, rect->height)};
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

Rect cut_bottom(Rect *rect, double height) {
    height = fmin(height, rect->height);
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}
