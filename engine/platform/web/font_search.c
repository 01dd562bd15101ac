/// The page puts its fonts at /fonts/0, /fonts/1 and so on: one for each typeface, and then the scene's own. A typeface
/// tries its own first, and then all of them in order.
#include "platform/font_search.h"

#include <ft2build.h>
#include <stdio.h>
#include <stdlib.h>
#include FT_FREETYPE_H

enum { MAX_FONTS = 32 };

struct FontSearch {
    FT_Library library;
    int count;
    FT_Face faces[MAX_FONTS]; ///< NULL for a file that is no font.
    char paths[MAX_FONTS][sizeof "/fonts/00"];
};

FontSearch *font_search_create(void) {
    FontSearch *search = calloc(1, sizeof *search);
    if (search && FT_Init_FreeType(&search->library) == 0) return search;
    free(search);
    return NULL;
}

void font_search_destroy(FontSearch *search) {
    if (search) FT_Done_FreeType(search->library);
    free(search);
}

static bool open_next(FontSearch *search) {
    char *path = search->paths[search->count];
    snprintf(path, sizeof *search->paths, "/fonts/%d", search->count);
    return FT_New_Face(search->library, path, 0, &search->faces[search->count]) != FT_Err_Cannot_Open_Resource;
}

int font_search_count(FontSearch *search, Typeface typeface) {
    (void)typeface;
    while (search->count < MAX_FONTS && open_next(search)) search->count++;
    return search->count + 1;
}

bool font_search_match(const FontSearch *search, Typeface typeface, int rank, uint32_t character, FontFile *file) {
    int index = rank == 0 ? (int)typeface : rank - 1;
    FT_Face face = search->faces[index];
    *file = (FontFile){search->paths[index]};
    return face && FT_IS_SCALABLE(face) && !FT_HAS_COLOR(face) && FT_Get_Char_Index(face, character) != 0;
}
