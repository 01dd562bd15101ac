/// A line of a recording, as words.
#ifndef SCENE_RECORDING_WORDS_H
#define SCENE_RECORDING_WORDS_H

#include <lob/base.h>

enum { MAX_WORDS = 24 };

typedef struct Words {
    char *items[MAX_WORDS];
    int count;
} Words;

/// Cuts the line up in place, and leaves out its comment. A word in double quotes is read as a Lua string.
bool words_split(char *line, Words *words, LobError *error);
/// Whether there is such a word, and it is this one in any letter case.
bool word_is(const Words *words, int index, const char *wanted);
/// The words from `first` up to `end`, with a space between them. False if they do not fit, or are empty.
bool words_join(const Words *words, int first, int end, char *text, size_t size);

#endif
