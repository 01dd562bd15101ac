/// What the shortcuts and the buttons do.
#ifndef APP_WORKBENCH_ACTIONS_H
#define APP_WORKBENCH_ACTIONS_H

#include "app/workbench/workbench.h"

/// While a GIF is being made, this is false for all but ACTION_CANCEL and ACTION_QUIT.
bool action_is_allowed(const Workbench *workbench, Action action);
/// Whether ACTION_CANCEL has any work to stop.
bool action_can_cancel(const Workbench *workbench);
/// It ignores the actions that are for panels. One that acts on the current tick waits for the end of any seek.
void action_run(Workbench *workbench, Action action);
/// Runs those that have been waiting, if they now can.
void actions_run_waiting(Workbench *workbench);

#endif
