/// The outlines of glyphs, from the same fonts as their bitmaps.
#ifndef RENDER_ASSETS_OUTLINES_H
#define RENDER_ASSETS_OUTLINES_H

#include "base/arena.h"
#include "render/assets/fonts.h"

#include <lob/vector.h>

/// Closed contours, with curves cut into lines. They are in multiples of the font's size, with Y up from the pen
/// position on the baseline, and go counter-clockwise round the ink. They may overlap.
typedef struct GlyphOutline {
    LIST(LobVec2) points;
    LIST(size_t) ends; ///< Of each contour, in `points`.
    double advance;
} GlyphOutline;

typedef struct Outlines Outlines;

/// NULL when out of memory.
Outlines *outlines_create(void);
/// NULL is ignored.
void outlines_destroy(Outlines *outlines);
/// Removes the line's first character, as `take_code_point` does, and returns its outline: a box if no font has it.
GlyphOutline outlines_take_glyph(Outlines *outlines, Arena *arena, TextLine *line);

#endif
