/// What if? The futures of the shown tick across a slider's range. Given an *aim*, it goes on to find the value whose
/// trail passes nearest to a point on the screen.
#ifndef SCENE_QUESTIONS_FUTURES_H
#define SCENE_QUESTIONS_FUTURES_H

#include "scene/questions/pins.h"
#include "scene/questions/search.h"

enum { FAN_SIZE = 15 };

typedef struct Aim {
    char name[MAX_EXPRESSION + 1]; ///< Of the trail; empty if there is no aim.
    bool is_pinned;
    Tick tick; ///< Of the point that was taken hold of. Among trails that pass as near, its own nearness decides.
    View view;
    LobVec2 target;
} Aim;

typedef struct Futures {
    Question question;
    Pins *pins;
    Tick first, last;
    Search search; ///< Each trial's `data` is its SeriesList. Off the grid, that has only the trail that is aimed at.
    Aim aim;
    Trial trial; ///< Under way, if it has data.
} Futures;

/// For a number's slider, over so many ticks.
void futures_ask(Futures *futures, Pins *pins, const Param *param, Tick ticks);
/// The futures do not depend on the aim, so those that have been found still serve.
void futures_aim(Futures *futures, const Aim *aim);
/// The best value so far. False until the whole fan is known, since the best of a part could lie anywhere.
bool futures_best(const Futures *futures, double *value);
/// A series in one of the trials. NULL if that lacks it, or is no part of the fan.
const Samples *futures_fanned(const Futures *futures, size_t trial, const Series *series);
/// It may be zeroed, and is again afterwards.
void futures_free(Futures *futures);

#endif
