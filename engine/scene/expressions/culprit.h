/// Finds the line of a script that changes an expression's value in one tick.
///
/// The tick is run again and again. Each pass reads the value at some of the lines and calls that it runs, and so
/// narrows the change to a shorter span of them. Two passes do for an expression that is quick to read.
#ifndef SCENE_EXPRESSIONS_CULPRIT_H
#define SCENE_EXPRESSIONS_CULPRIT_H

#include "scene/expressions/probe.h"

typedef enum Verdict { VERDICT_OPEN, VERDICT_FOUND, VERDICT_UNCHANGED } Verdict;

/// Starts zeroed.
typedef struct Culprit {
    Verdict verdict;
    int64_t first, last; ///< The span of the hook's events that has the blame; both are 0 before the first pass.
    /// It has no line if no script was running, as when the input or the time changes. Its message is empty, or says
    /// that the line started a tween, or stepped a world and with what hit.
    Failure place;
} Culprit;

/// Runs the next tick, muted, and leaves a heap that is only fit to be restored. False if the guard stopped it.
bool culprit_narrow(Culprit *culprit, Probe *probe, Scene *scene, const InputLog *log);

#endif
