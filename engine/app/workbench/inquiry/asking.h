/// What the user types or clicks in the inspector: when, why and what was it.
#ifndef APP_WORKBENCH_INQUIRY_ASKING_H
#define APP_WORKBENCH_INQUIRY_ASKING_H

#include "app/ui/notice.h"
#include "app/workbench/playback/playback.h"
#include "scene/questions/pins.h"
#include "scene/questions/when.h"
#include "scene/questions/why.h"

typedef enum Ask {
    ASK_BY_VALUE, ///< When for a boolean, a pin for a number or a position, and otherwise just the value.
    ASK_PIN,
    ASK_WHEN,
    ASK_WHY
} Ask;

/// Any part may be empty.
typedef struct Answer {
    ThemeColor color;
    char headline[NOTICE_SIZE], source[256], change[NOTICE_SIZE], note[NOTICE_SIZE];
} Answer;

/// Starts zeroed, and must not move.
typedef struct Asking {
    Expression expression;
    When when;
    Why why;
    int revision; ///< The session's, when it was asked.
    Answer answer;
} Asking;

/// With ASK_BY_VALUE, the text may start with the word "plot", "when" or "why". When and why pause the scene.
void asking_ask(Asking *asking, Pins *pins, Ask ask, const char *text);
/// The question under way, or NULL.
const Question *asking_question(const Asking *asking);
/// Goes to the answer's tick, once it is found. An edit, or playing on, drops the question.
void asking_work(Asking *asking, Playback *playback, double seconds);
void asking_stop(Asking *asking);

#endif
