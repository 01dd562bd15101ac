/// Carries an edit into a running scene without losing its state. keep.lua lists the steps.
#ifndef SCENE_RELOAD_KEEP_H
#define SCENE_RELOAD_KEEP_H

#include "scene/scene.h"

typedef enum KeepResult {
    KEEP_DONE,
    KEEP_NEEDS_REPLAY, ///< `reason` says why, as in "player.x changed".
    KEEP_BROKEN        ///< The new files do not set up; see the scene's `failure`.
} KeepResult;

enum { KEEP_REASON_SIZE = 200 };

/// Call right after a set-up, to record it as the base of the next merge. If it is too large, saves will replay.
void keep_record_base(Scene *scene);
/// Runs the new set-up beside the running scene, which the caller has muted, and merges the two. Unless the result is
/// KEEP_DONE, the caller restores a snapshot.
KeepResult keep_state(Scene *scene, char reason[KEEP_REASON_SIZE]);

#endif
