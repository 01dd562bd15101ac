/// Looks in a run's pictures for a character that a page's own fonts, the DejaVu family, lack.
#ifndef EXPORT_PAGE_GLYPH_CHECK_H
#define EXPORT_PAGE_GLYPH_CHECK_H

#include "render/draw_list.h"

/// Starts zeroed.
typedef struct GlyphCheck {
    FontSearch *search; ///< NULL until a character needs it.
    uint32_t missing;   ///< The first such character, or 0.
} GlyphCheck;

void glyph_check_picture(GlyphCheck *check, const DrawList *list);
void glyph_check_free(GlyphCheck *check);

#endif
