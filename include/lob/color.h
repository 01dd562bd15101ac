/// sRGB colours with straight alpha. Every component is 0 to 1.
#ifndef LOB_COLOR_H
#define LOB_COLOR_H

#include <lob/base.h>

LOB_BEGIN_API

typedef struct LobColor {
    double r, g, b, a;
} LobColor;

/// Reads a CSS name, `#rgb[a]`, `#rrggbb[aa]`, `rrggbb`, `0xrrggbb`, `rgb()` or `hsl()`, in any letter case.
bool lob_color_parse(const char *text, LobColor *color, LobError *error);
/// From 0xRRGGBB.
LobColor lob_color_from_rgb(uint32_t rgb);
/// `hue` is in turns, and wraps.
LobColor lob_color_hsl(double hue, double saturation, double lightness);
/// As 0xRRGGBBAA.
uint32_t lob_color_to_rgba(LobColor color);
/// Writes `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
void lob_color_hex(LobColor color, char text[10]);
/// `t` is 0 to 1.
LobColor lob_color_mix(LobColor a, LobColor b, double t);

LOB_END_API

#endif
