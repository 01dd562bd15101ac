/// Letters from the system's fonts. Each comes from the first font that has it, or is a box if none does.
#ifndef RENDER_ASSETS_FONTS_H
#define RENDER_ASSETS_FONTS_H

#include "platform/font_search.h"

#include <stddef.h>

/// A line's height, and its baseline's distance from its top, as multiples of the font's size.
#define LINE_HEIGHT 1.25
#define BASELINE 0.97

typedef struct TextLine {
    const char *text; ///< UTF-8; it need not end with a zero.
    size_t length;
    Typeface typeface;
    double size; ///< In units.
} TextLine;

typedef struct Glyph {
    int left, top; ///< Of its coverage, in pixels from the pen on the baseline.
    int width, height, advance;
    uint8_t *coverage;
} Glyph;

typedef struct Fonts Fonts;

/// No font is looked for until a letter is wanted.
Fonts *fonts_create(void);
void fonts_destroy(Fonts *fonts);
/// Takes the first letter off a line that is not empty. A byte that is not UTF-8 gives U+FFFD, and so does a control
/// character other than a tab.
uint32_t take_code_point(TextLine *line);
/// Takes the first letter likewise. Its glyph is valid until the next call.
const Glyph *fonts_take_glyph(Fonts *fonts, TextLine *line, double scale);
/// The line's width in units.
double fonts_measure(Fonts *fonts, TextLine line, double scale);
/// The work, in the canvas's terms, that has gone into glyphs since the last call.
double fonts_take_cost(Fonts *fonts);

#endif
