#include "scene/recording/words.h"

#include "base/error.h"
#include "platform/strings.h"
#include "scene/source/tokens.h"

#include <stdio.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

/// In bytes; 0 if `at` is not at a blank.
static size_t blank_length(const char *at) {
    return *at == ' ' || *at == '\t' ? 1 : strncmp(at, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

bool word_is(const Words *words, int index, const char *wanted) {
    return index >= 0 && index < words->count && string_equals_ignoring_case(words->items[index], wanted);
}

/// A "#" starts a comment, except in the names of the keys "#" and "keypad #".
static bool starts_comment(const Words *before, const char *word) {
    bool is_key = word_is(before, 1, "key") && (before->count == 2 || word_is(before, before->count - 1, "keypad"));
    return word[0] == '#' && !is_key;
}

/// Puts the contents of the string at `word` in its place. Returns what follows it, or NULL if it is no good string.
static char *unquote(char *word) {
    char *end = word + 1, text[TOKEN_STRING_SIZE];
    while (*end && *end != '"') end += *end == '\\' && end[1] ? 2 : 1;
    if (!*end || !token_string((Token){TOKEN_STRING, word, (size_t)(end + 1 - word)}, text)) return NULL;
    memcpy(word, text, strlen(text) + 1);
    return end + 1;
}

/// Ends the word with a zero, and returns what follows it.
static char *end_word(char *at) {
    while (*at && !blank_length(at)) at++;
    char *rest = at + blank_length(at);
    *at = '\0';
    return rest;
}

bool words_split(char *line, Words *words, LobError *error) {
    for (words->count = 0;;) {
        while (blank_length(line)) line += blank_length(line);
        if (!*line || starts_comment(words, line)) return true;
        if (words->count == MAX_WORDS) return error_set(error, "the line has more than %d words", MAX_WORDS);
        words->items[words->count++] = line;
        line = *line == '"' ? unquote(line) : end_word(line);
        if (!line)
            return error_set(error, "wanted a string of up to %d bytes, with its closing quote", TOKEN_STRING_SIZE - 1);
    }
}

bool words_join(const Words *words, int first, int end, char *text, size_t size) {
    size_t used = 0;
    for (int i = first; i < end && used < size; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s", i > first ? " " : "", words->items[i]);
    return used > 0 && used < size;
}
