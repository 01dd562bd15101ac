/// Keeps the future of a paused scene simulated, for its traces and plots.
///
/// A quick pass follows each change, short enough not to hold up a drag. If it does not get to the end, a full pass
/// follows once the user is idle.
#ifndef APP_WORKBENCH_PLAYBACK_LOOK_AHEAD_H
#define APP_WORKBENCH_PLAYBACK_LOOK_AHEAD_H

#include "scene/session/session.h"

/// While paused, traces and plots show this much of the past and of the future.
enum { LOOK_AHEAD_SECONDS = 3 };

typedef enum LookAheadState { LOOK_AHEAD_STALE, LOOK_AHEAD_PARTIAL, LOOK_AHEAD_DONE } LookAheadState;

/// Starts zeroed. Set `state` back to LOOK_AHEAD_STALE whenever the session changes.
typedef struct LookAhead {
    LookAheadState state;
    Tick from;       ///< The tick whose future the series hold.
    double ended_at; ///< The last pass, on `clock_now`.
} LookAhead;

/// Runs a pass if one is due, and says whether it did.
bool look_ahead_update(LookAhead *look, Session *session, bool user_is_idle);

#endif
