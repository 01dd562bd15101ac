#include "app/ui/theme.h"

#include "base/context.h"

LobColor theme_color(ThemeColor rgb, double alpha) {
    LobColor color = lob_color_from_rgb(rgb);
    color.a = alpha;
    return color;
}

ThemeColor series_color(size_t index) {
    static const uint32_t colors[] = {0x5fd4d0, 0xf4bf6e, 0xc49bff, 0xff94b1, 0x9ddb7a, 0x6cb6ff};
    return (ThemeColor)colors[index % COUNT_OF(colors)];
}
