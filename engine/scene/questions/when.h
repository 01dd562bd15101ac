/// When? The first tick at which a condition holds.
#ifndef SCENE_QUESTIONS_WHEN_H
#define SCENE_QUESTIONS_WHEN_H

#include "scene/questions/question.h"

typedef struct When {
    Question question;
    Probe condition;
    Tick last;
    Tick found; ///< Or -1.
} When;

/// Searches from set-up to `last`. It does not copy the condition. A tick at which that raises an error does not count.
When when_ask(Session *session, const char *condition, Tick last);
void when_free(When *when);

#endif
