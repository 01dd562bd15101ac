/// Colours packed into 32 bits, as pixels store them.
#ifndef RENDER_ASSETS_ARGB_H
#define RENDER_ASSETS_ARGB_H

#include "base/numbers.h"

#include <lob/color.h>

/// 0xAARRGGBB in sRGB, with straight alpha.
typedef uint32_t Argb;

static inline Argb argb_from_color(LobColor color) {
    uint32_t rgba = lob_color_to_rgba(color);
    return rgba >> 8 | rgba << 24;
}

static inline unsigned argb_alpha(Argb argb) {
    return argb >> 24;
}

static inline bool argb_is_opaque(Argb argb) {
    return argb_alpha(argb) == 255;
}

static inline Argb argb_with_alpha(Argb argb, unsigned alpha) {
    return (argb & 0xffffff) | alpha << 24;
}

/// Interpolates all four channels, from `a` at weight 0 to `b` at weight 256.
static inline Argb argb_mix(Argb a, Argb b, unsigned weight) {
    uint32_t even = (a & 0xff00ff) * (256 - weight) + (b & 0xff00ff) * weight + 0x800080;
    uint32_t odd = (a >> 8 & 0xff00ff) * (256 - weight) + (b >> 8 & 0xff00ff) * weight + 0x800080;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

/// Source-over blending of `argb` onto an opaque pixel.
static inline Argb argb_over(Argb argb, Argb below) {
    return argb_with_alpha(argb_mix(below, argb, argb_alpha(argb) + (argb_alpha(argb) >> 7)), 255);
}

#endif
