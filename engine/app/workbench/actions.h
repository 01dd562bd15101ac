/// What the shortcuts and the buttons do.
#ifndef APP_WORKBENCH_ACTIONS_H
#define APP_WORKBENCH_ACTIONS_H

#include "app/workbench/workbench.h"

typedef enum Action {
    ACTION_NONE,
    ACTION_PAUSE,
    ACTION_STEP_BACK,
    ACTION_STEP_ON,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_REAL_TIME,
    ACTION_REPLAY,
    ACTION_RESTART,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_SAVE_PARAMS,
    ACTION_RESET_VIEW,
    ACTION_HELP,
    ACTION_INSPECT,
    ACTION_HIDE_PANELS,
    ACTION_SAVE_PNG,
    ACTION_SAVE_DATA,
    ACTION_SAVE_GIF,
    ACTION_CANCEL,
    ACTION_QUIT
} Action;

/// While a GIF is being made, this is false for all but ACTION_CANCEL and ACTION_QUIT.
bool action_is_allowed(const Workbench *workbench, Action action);
/// Whether ACTION_CANCEL has any work to stop.
bool action_can_cancel(const Workbench *workbench);
/// It ignores the actions that are for panels.
void action_run(Workbench *workbench, Action action);

#endif
