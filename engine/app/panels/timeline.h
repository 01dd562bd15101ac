/// What the timeline shares with its close view.
#ifndef APP_PANELS_TIMELINE_H
#define APP_PANELS_TIMELINE_H

#include "app/ui/ui.h"

/// A mark's flag, which stands on `foot`.
void draw_flag(Ui *ui, LobVec2 foot);

#endif
