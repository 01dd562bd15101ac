#include "export/page/glyph_check.h"

#include "render/assets/fonts.h"

#include <string.h>

/// DejaVu has every character before this one, the last of Latin Extended-A.
enum { LAST_CERTAIN = 0x17f };

/// Goes by the system's own copy of the fonts.
static bool is_in_dejavu(FontSearch *search, uint32_t character) {
    FontFile file;
    for (int rank = 0; rank < font_search_count(search, TYPEFACE_PLAIN); rank++)
        if (font_search_match(search, TYPEFACE_PLAIN, rank, character, &file) && strstr(file.path, "DejaVu"))
            return true;
    return false;
}

static void check_text(GlyphCheck *check, const char *text) {
    for (TextLine line = {text, strlen(text)}; line.length > 0 && !check->missing;) {
        bool is_ascii = (unsigned char)line.text[0] < 0x80;
        uint32_t character = take_code_point(&line);
        if (is_ascii || character <= LAST_CERTAIN) continue;
        if (!check->search) check->search = font_search_create();
        if (check->search && !is_in_dejavu(check->search, character)) check->missing = character;
    }
}

void glyph_check_picture(GlyphCheck *check, const DrawList *list) {
    for (size_t at = 0; at < list->length;) {
        const Command *command = (const Command *)(list->bytes + at);
        if (command->kind == COMMAND_LABEL || command->kind == COMMAND_SCREEN_TEXT)
            check_text(check, ((const TextCommand *)command)->text);
        at += command->size;
    }
}

void glyph_check_free(GlyphCheck *check) {
    font_search_destroy(check->search);
}
