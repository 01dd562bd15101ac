/// What gives this? The value of a param for which an expression equals a number at the run's end.
#ifndef SCENE_QUESTIONS_SOLVE_H
#define SCENE_QUESTIONS_SOLVE_H

#include "scene/questions/question.h"
#include "scene/questions/search.h"

/// It does not copy the expressions.
typedef struct Goal {
    const char *expression;
    double number;
    Tick last;         ///< The run's end, unless the scene quits first...
    const char *until; ///< ...or this condition holds. It may be NULL.
} Goal;

typedef struct Solve {
    Question question;
    Goal goal;
    Probe probe, until;
    Search search;
    Trial trial; ///< Under way.
    int digits;  ///< Once the search is over, its result is tried with so many digits, and then more.

    Trial best; ///< Its miss is NaN if no run gave a number.
    bool is_answer;
} Solve;

/// `param` is a number.
void solve_ask(Solve *solve, Session *session, const Param *param, Goal goal);
void solve_free(Solve *solve);

#endif
