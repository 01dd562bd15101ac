/// Asks Fontconfig.
#include "platform/font_search.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

static const char *const PATTERNS[TYPEFACE_COUNT] = {"sans-serif", "sans-serif:bold", "monospace"};

struct FontSearch {
    FcConfig *config;
    FcFontSet *ranked[TYPEFACE_COUNT];
};

FontSearch *font_search_create(void) {
    return calloc(1, sizeof(FontSearch));
}

void font_search_destroy(FontSearch *search) {
    if (!search) return;
    for (int i = 0; i < TYPEFACE_COUNT; i++)
        if (search->ranked[i]) FcFontSetDestroy(search->ranked[i]);
    if (search->config) FcConfigDestroy(search->config);
    free(search);
}

static FcFontSet *rank_fonts(FontSearch *search, Typeface typeface) {
    if (!search->config) search->config = FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcNameParse((const FcChar8 *)PATTERNS[typeface]);
    if (!pattern) return NULL;
    FcConfigSubstitute(search->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *fonts = FcFontSort(search->config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return fonts;
}

int font_search_count(FontSearch *search, Typeface typeface) {
    if (!search->ranked[typeface]) search->ranked[typeface] = rank_fonts(search, typeface);
    return search->ranked[typeface] ? search->ranked[typeface]->nfont : 0;
}

/// Bitmap and colour fonts cannot be drawn at any size and in any colour.
static bool has_outline(const FcPattern *font, uint32_t character) {
    FcCharSet *characters;
    FcBool is_outline = FcFalse, is_color = FcFalse;
    FcPatternGetBool(font, FC_OUTLINE, 0, &is_outline);
    FcPatternGetBool(font, FC_COLOR, 0, &is_color);
    return is_outline && !is_color && FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

bool font_search_match(const FontSearch *search, Typeface typeface, int rank, uint32_t character, FontFile *file) {
    const FcPattern *font = search->ranked[typeface]->fonts[rank];
    FcChar8 *path;
    if (!has_outline(font, character) || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) return false;
    *file = (FontFile){(const char *)path};
    FcPatternGetInteger(font, FC_INDEX, 0, &file->face);
    return true;
}
