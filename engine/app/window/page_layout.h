/// Fits a scene to a browser's page, whose size lob cannot choose.
#ifndef APP_WINDOW_PAGE_LAYOUT_H
#define APP_WINDOW_PAGE_LAYOUT_H

#include "app/workbench/pictures/picture.h"

/// `page` is in pixels, of which `ratio` make one of the browser's. A scene that `is_sized` keeps its `size` in units
/// and is scaled to fit, so its canvas may leave margins, which are whole pixels. Any other fills the page.
Viewport page_layout(LobVec2 page, double ratio, LobVec2 size, bool is_sized);

#endif
