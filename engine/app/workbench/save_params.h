/// Ctrl+S: writes the sliders' values into the files that declare them.
#ifndef APP_WORKBENCH_SAVE_PARAMS_H
#define APP_WORKBENCH_SAVE_PARAMS_H

#include "app/ui/notice.h"
#include "scene/session/session.h"

/// Tells the outcome in `notice`. True if a file has changed.
bool save_params(const Session *session, Notice *notice);

#endif
