/// Finds the system's font files.
#ifndef PLATFORM_FONT_SEARCH_H
#define PLATFORM_FONT_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Typeface { TYPEFACE_PLAIN, TYPEFACE_BOLD, TYPEFACE_MONO } Typeface;
enum { TYPEFACE_COUNT = TYPEFACE_MONO + 1 };

typedef struct FontFile {
    const char *path; ///< Lives as long as the search.
    int face;         ///< Its index within the file.
} FontFile;

typedef struct FontSearch FontSearch;

/// Reads nothing until it is first asked. NULL if memory is short.
FontSearch *font_search_create(void);
/// NULL is ignored.
void font_search_destroy(FontSearch *search);
/// How many fonts can stand for the typeface. They are ranked from 0, best first.
int font_search_count(FontSearch *search, Typeface typeface);
/// Gives the font of that rank, if it has a scalable outline of the character.
bool font_search_match(const FontSearch *search, Typeface typeface, int rank, uint32_t character, FontFile *file);

#endif
