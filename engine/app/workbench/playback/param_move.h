/// The latest move of a param's slider, handle or other control. Moves that come faster than the session can take them
/// are merged.
#ifndef APP_WORKBENCH_PLAYBACK_PARAM_MOVE_H
#define APP_WORKBENCH_PLAYBACK_PARAM_MOVE_H

#include "scene/session/session.h"

/// Starts zeroed. To begin a move, replace it with `{param, is_held}`.
typedef struct ParamMove {
    Param param;        ///< A copy with the new value, since a save may change the list during a drag.
    bool is_held;       ///< The user is dragging the slider.
    bool is_pending;    ///< The session has yet to get this value.
    bool is_unfinished; ///< The session has had moves of this drag, but not its end.
} ParamMove;

void param_move_to(ParamMove *move, const ParamValue *value);
/// Hands the session the value, or the end of the drag. False if there was nothing new.
bool param_move_apply(ParamMove *move, Session *session);

#endif
