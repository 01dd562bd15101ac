/// Draws the trails of runs that might have been: a slider's futures, and a press made earlier and later.
#ifndef APP_WORKBENCH_PICTURES_FANS_H
#define APP_WORKBENCH_PICTURES_FANS_H

#include "app/workbench/inquiry/inquiry.h"
#include "render/raster/canvas.h"

void draw_fans(const Inquiry *inquiry, Canvas *canvas, const View *view);

#endif
