/// Glyphs from the system's fonts. Each comes from the first font that has the character, or is a box if none does.
#ifndef RENDER_ASSETS_FONTS_H
#define RENDER_ASSETS_FONTS_H

#include "platform/font_search.h"

#include <stddef.h>

/// A line's height, and its baseline's distance from its top, as multiples of the font's size.
#define LINE_HEIGHT 1.25
#define BASELINE 0.97
enum { TAB_SPACES = 4 };

/// As scripts name them. The list ends with NULL.
extern const char *const TYPEFACE_NAMES[];

typedef struct TextLine {
    const char *text; ///< UTF-8; it need not end with a zero.
    size_t length;
    Typeface typeface;
    double size; ///< In units.
} TextLine;

typedef struct Glyph {
    int left, top; ///< The bitmap's offset from the pen position on the baseline, in pixels.
    int width, height, advance;
    uint8_t *coverage;
} Glyph;

typedef struct Fonts Fonts;

/// Fonts are not searched for until the first glyph is needed.
Fonts *fonts_create(void);
void fonts_destroy(Fonts *fonts);
/// Removes and returns the first character of a line, which must not be empty. Invalid UTF-8, and control characters
/// other than tab, give U+FFFD.
uint32_t take_code_point(TextLine *line);
/// Removes the line's first character, as `take_code_point` does, and returns its glyph, valid until the next call.
const Glyph *fonts_take_glyph(Fonts *fonts, TextLine *line, double scale);
/// The line's width in units.
double fonts_measure(Fonts *fonts, TextLine line, double scale);
/// Returns the cost of looking up and rendering glyphs since the last call, in the unit of MAX_PICTURE_COST.
double fonts_take_cost(Fonts *fonts);

#endif
