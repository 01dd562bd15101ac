/// Colours as pixels hold them.
#ifndef RENDER_ASSETS_ARGB_H
#define RENDER_ASSETS_ARGB_H

#include "base/numbers.h"

#include <lob/color.h>

/// 0xAARRGGBB in sRGB, with straight alpha.
typedef uint32_t Paint;

static inline Paint paint_of(LobColor color) {
    uint32_t rgba = lob_color_to_rgba(color);
    return rgba >> 8 | rgba << 24;
}

static inline unsigned paint_alpha(Paint paint) {
    return paint >> 24;
}

static inline bool paint_is_opaque(Paint paint) {
    return paint_alpha(paint) == 255;
}

static inline Paint paint_with_alpha(Paint paint, unsigned alpha) {
    return (paint & 0xffffff) | alpha << 24;
}

/// `share` is that of `b`, from 0 to 256.
static inline Paint paint_mix(Paint a, Paint b, unsigned share) {
    uint32_t even = (a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share + 0x800080;
    uint32_t odd = (a >> 8 & 0xff00ff) * (256 - share) + (b >> 8 & 0xff00ff) * share + 0x800080;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

/// The opaque pixel that `paint` leaves on top of `below`.
static inline Paint paint_over(Paint paint, Paint below) {
    return paint_with_alpha(paint_mix(below, paint, paint_alpha(paint) + (paint_alpha(paint) >> 7)), 255);
}

#endif
