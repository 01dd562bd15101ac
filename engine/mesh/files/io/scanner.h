/// Reads a text file by lines and words. A line ends with LF, CRLF or CR, unless a backslash comes just before; `#`
/// starts a comment; and letter case does not matter. A failure goes to the draft, with the number of the line.
#ifndef MESH_FILES_IO_SCANNER_H
#define MESH_FILES_IO_SCANNER_H

#include "mesh/files/io/input.h"

typedef struct Scanner {
    const char *next, *end; ///< There is a zero at `end`.
    size_t line;            ///< Of `next`, from 1.
    MeshDraft *draft;
} Scanner;

/// Starts at the first word. For a file that is UTF-16, it fails the draft and has nothing to read.
Scanner scanner_start(MeshInput *input);
/// Goes to the first byte of the next line.
void scanner_end_line(Scanner *scanner);
/// Goes to the first word of the next line that has one.
void scanner_next_line(Scanner *scanner);
/// The slow path of `scanner_has_word`.
bool scanner_find_word(Scanner *scanner);
void scanner_skip_word(Scanner *scanner);

/// Whether there is more to read, and nothing has failed.
static inline bool scanner_has_more(const Scanner *scanner) {
    return scanner->next < scanner->end && !scanner->draft->failed;
}

static inline bool ends_word(char c) {
    return (unsigned char)c <= ' ' || c == '#' || c == '\\';
}

/// Goes past any blanks, and tells whether the line has another word. Nearly every word follows one space or none.
static inline bool scanner_has_word(Scanner *scanner) {
    if (*scanner->next == ' ') scanner->next++;
    return !ends_word(*scanner->next) || (*scanner->next != '\n' && scanner_find_word(scanner));
}

// These move on only if the line's next word is what they look for. Their words are given in lower case.

bool scanner_accept(Scanner *scanner, const char *word);
/// Takes only the start of a word.
bool scanner_accept_prefix(Scanner *scanner, const char *prefix);
bool scanner_accept_number(Scanner *scanner, double *number);

// These fail the draft, and give 0, if the line's next word is not what they look for.

/// A decimal number; or NaN for "nan", "inf" and the forms that Windows prints, such as "-nan(ind)" and "1.#QNAN".
double scanner_number(Scanner *scanner);
LobVec3 scanner_vec3(Scanner *scanner);
/// A whole number that is not negative.
double scanner_count(Scanner *scanner);

/// A normal that is not three numbers counts as missing, and gives zero.
LobVec3 scanner_normal(Scanner *scanner);
/// Reports that the line's next word stands where `wanted` belongs. Returns false.
bool scanner_fail(Scanner *scanner, const char *wanted);

#endif
