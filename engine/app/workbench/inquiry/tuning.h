/// Tuning by the picture, while paused: the fan of a slider's futures, and dragging a future trail.
#ifndef APP_WORKBENCH_INQUIRY_TUNING_H
#define APP_WORKBENCH_INQUIRY_TUNING_H

#include "app/workbench/playback/playback.h"
#include "scene/questions/futures.h"

typedef enum Grip {
    GRIP_NONE,
    GRIP_NEAR,    ///< The pointer is on a future trail, at the aim's target.
    GRIP_HELD,    ///< The user is dragging it.
    GRIP_RELEASED ///< The search for the last target has yet to end.
} Grip;

/// Starts zeroed.
typedef struct Tuning {
    char pointed[MAX_PARAM_NAME + 1]; ///< The slider under the pointer; or empty.
    char touched[MAX_PARAM_NAME + 1]; ///< The last one that was moved; or empty.
    Futures futures;
    Grip grip;
    Aim aim;
    bool has_moved; ///< The pointer has, since it took hold.
} Tuning;

/// The slider that a drag moves: the last touched, or else the first. NULL if there is none.
const Param *tuning_slider(const Tuning *tuning, const Session *session);

/// Follows the pointer over the picture, which a NULL view says that it has left. Returns whether to redraw.
bool tuning_point(Tuning *tuning, const Session *session, const View *view, LobVec2 position);
/// False if the pointer is on no trail.
bool tuning_grab(Tuning *tuning, Pins *pins);
void tuning_release(Tuning *tuning);

/// Starts or drops the fan, and says whether there is work.
bool tuning_update(Tuning *tuning, Pins *pins, bool is_paused);
/// Moves the slider to the best value so far.
void tuning_work(Tuning *tuning, Playback *playback, double seconds);
/// Drops the futures, and ends any drag where it is.
void tuning_stop(Tuning *tuning, Playback *playback);

#endif
