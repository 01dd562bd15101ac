/// The panels' colours and spacing.
#ifndef APP_UI_THEME_H
#define APP_UI_THEME_H

#include <lob/color.h>

/// 0xRRGGBB.
typedef enum ThemeColor {
    COLOR_PANEL = 0x1d222e,
    COLOR_WELL = 0x12151c,
    COLOR_GROOVE = 0x363e52,
    COLOR_FAINT = 0x8590a8, ///< The faintest for text: a contrast of 4.5 to 1 or more on the panels and wells.
    COLOR_DIM = 0xa7b1c6,
    COLOR_TEXT = 0xe3e8f2,
    COLOR_ACCENT = 0x6cb6ff,
    COLOR_GOOD = 0x7fd6a4,
    COLOR_CHANGED = 0xf4bf6e,
    COLOR_MARK = 0xc49bff,
    COLOR_ERROR = 0xff8a80,
    COLOR_ERROR_PANEL = 0x33191f
} ThemeColor;

/// In points: between panels, inside them, and from one line of text to the next.
enum { UI_GAP = 8, UI_PADDING = 12, UI_LINE = 18 };

LobColor theme_color(ThemeColor rgb, double alpha);
/// The colour of the trace or plot with that index.
ThemeColor series_color(size_t index);

#endif
