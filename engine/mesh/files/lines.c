#include "mesh/files/lines.h"

static bool is_blank(char c) {
    return (unsigned char)c <= ' ';
}

/// Writes the next input line at `out` in normal form, and returns the end of what it wrote. `#` starts a comment.
static char *append_line(Sanitizer *sanitizer, char *out) {
    const char *start = sanitizer->next, *end = start;
    while (end < sanitizer->end && *end != '\n' && *end != '\r') end++;
    for (const char *c = start; c < end && *c != '#'; c++) {
        if (is_blank(*c)) continue;
        if (*c == '.' && (c == start || is_blank(c[-1]))) *out++ = '0';
        *out++ = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        if (c + 1 == end || is_blank(c[1]) || c[1] == '#') *out++ = ' ';
    }
    bool is_crlf = sanitizer->end - end >= 2 && end[0] == '\r' && end[1] == '\n';
    sanitizer->next = end + (end < sanitizer->end) + is_crlf;
    sanitizer->line++;
    return out;
}

bool sanitizer_read_line(Sanitizer *sanitizer) {
    char *end = sanitizer->out;
    while (end == sanitizer->out && sanitizer->next < sanitizer->end) end = append_line(sanitizer, end);
    while (end - sanitizer->out >= 2 && end[-2] == '\\' && (sanitizer->out[0] == 'v' || sanitizer->out[0] == 'f')) {
        end -= 2; // a backslash continues a vertex or a face on the next line
        if (end[-1] != ' ') *end++ = ' ';
        end = append_line(sanitizer, end);
    }
    *end = '\0';
    return end > sanitizer->out;
}

/// Keeps the current line up to `end`, which is just past the space after a word.
static void keep_until(Sanitizer *sanitizer, const char *end) {
    sanitizer->out += end - sanitizer->out;
    sanitizer->out[-1] = '\n';
}

void sanitizer_keep_line(Sanitizer *sanitizer) {
    keep_until(sanitizer, strchr(sanitizer->out, '\0'));
}

bool sanitizer_fail_at_word(const Sanitizer *sanitizer, const char *wanted, const char *word) {
    if (!*word) return error_set(sanitizer->error, "line %zu: wanted %s, but the line ends", sanitizer->line, wanted);
    size_t length = strcspn(word, " ");
    return error_set(sanitizer->error, "line %zu: wanted %s, got '%.*s'", sanitizer->line, wanted,
                     length < 30 ? (int)length : 30, word);
}

bool word_is_number(const char *word) {
    word += *word == '+' || *word == '-';
    size_t whole = strspn(word, DIGITS), point = word[whole] == '.', fraction = strspn(word + whole + point, DIGITS);
    word += whole + point + fraction;
    if (*word == 'e') {
        word += 1 + (word[1] == '+' || word[1] == '-');
        if (strspn(word, DIGITS) == 0) return false;
        word += strspn(word, DIGITS);
    }
    return whole + fraction > 0 && *word == ' ';
}

bool sanitizer_keep_position(Sanitizer *sanitizer) {
    const char *word = next_word(sanitizer->out);
    for (int axis = 0; axis < 3; axis++, word = next_word(word))
        if (!word_is_number(word)) return sanitizer_fail_at_word(sanitizer, "a number such as -1.5", word);
    keep_until(sanitizer, word);
    return true;
}
