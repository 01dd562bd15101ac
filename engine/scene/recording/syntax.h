/// The words of an input event, which reading and writing share.
#ifndef SCENE_RECORDING_SYNTAX_H
#define SCENE_RECORDING_SYNTAX_H

#include "scene/input/input.h"
#include "scene/input/input_names.h"

typedef struct EventSyntax {
    const char *word;
    EventKind kind;
    int device; ///< A Device if a name follows the word, or -1.
    int numbers;
    double min, max;
    const char *example;
} EventSyntax;

/// The last has no word.
extern const EventSyntax event_syntaxes[];

const EventSyntax *syntax_of(const InputEvent *event);

#endif
