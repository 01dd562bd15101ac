/// What was it? Each pinned expression has a plot or a trail among the scene's own, for the past and the future.
#ifndef SCENE_QUESTIONS_PINS_H
#define SCENE_QUESTIONS_PINS_H

#include "scene/expressions/tree.h"
#include "scene/questions/question.h"

enum { MAX_PINS = 16 };

typedef struct Pin {
    Expression expression;
    Probe probe;
} Pin;

typedef struct Pins Pins;

/// Records the pins over a range of ticks.
typedef struct Sweep {
    Question question;
    Pins *pins;
    Tick next, last;
} Sweep;

/// Starts as `{session}`, and must not move once it has a pin.
struct Pins {
    Session *session;
    Pin items[MAX_PINS];
    int count;
    /// `near` starts a few seconds before the tick that was shown, and keeps up with the run. `far` does what lies
    /// before.
    Sweep near, far;
    LobError problem; ///< Why a pin was dropped, for the owner to clear.
};

/// -1 if it is not pinned.
int pins_find(const Pins *pins, const char *expression);
bool pins_add(Pins *pins, const Expression *expression, LobError *error);
void pins_remove(Pins *pins, int index);

/// Notices what has changed in the run, and says whether there is work.
bool pins_update(Pins *pins);
void pins_work(Pins *pins, double seconds);
/// Leaves the distant past as far as it has got.
void pins_stop(Pins *pins);
void pins_free(Pins *pins);

/// From another question's `look`: records this tick's values. False if that question has had to give up.
bool pins_record(Pins *pins, Question *question, SeriesList *series, Tick tick);

#endif
