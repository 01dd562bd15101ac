/// Finds the line of a script that changes an expression's value in one tick.
#ifndef SCENE_EXPRESSIONS_CULPRIT_H
#define SCENE_EXPRESSIONS_CULPRIT_H

#include "scene/expressions/probe.h"

typedef struct Culprit {
    bool is_found; ///< The tick changed the value.
    /// With no line if no script was running, as when the input or the time changes. Its message is empty, or says
    /// that the line started a tween, or stepped a world and with what hit.
    Failure place;
} Culprit;

/// Runs the next tick, muted, and leaves a heap that is only fit to be restored. False if the guard stopped it.
bool culprit_find(Culprit *culprit, Probe *probe, Scene *scene, const InputLog *log);

#endif
