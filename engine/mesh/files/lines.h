/// Reads a text mesh file a line at a time, and copies the lines worth keeping in a normal form: lower case, no
/// comments, a zero before a leading decimal point, and one space after each word.
#ifndef MESH_FILES_LINES_H
#define MESH_FILES_LINES_H

#include "base/error.h"

#include <string.h>

#define DIGITS "0123456789"

/// The input runs from `next` up to `end`. The current line is at `out`, and keeping it moves `out` past it.
typedef struct Sanitizer {
    const char *next, *end;
    char *out;
    size_t line; ///< The number of the last line read.
    LobError *error;
} Sanitizer;

/// Puts the next line that has words at `out`, as a string. Unless it is kept, the line after overwrites it.
/// False at the end of the input.
bool sanitizer_read_line(Sanitizer *sanitizer);
void sanitizer_keep_line(Sanitizer *sanitizer);
/// Keeps the line's first word and three numbers, and drops any weight or colour after them. False if a number is bad.
bool sanitizer_keep_position(Sanitizer *sanitizer);
/// Reports that the current line has `word` where `wanted` belongs. Returns false.
bool sanitizer_fail_at_word(const Sanitizer *sanitizer, const char *wanted, const char *word);

/// Whether the word is a decimal number, with an optional sign and exponent.
bool word_is_number(const char *word);

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static inline const char *next_word(const char *word) {
    return strchr(word, ' ') + 1;
}

#endif
