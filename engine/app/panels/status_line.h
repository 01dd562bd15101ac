/// The bottom row of the timeline's bar: the most pressing news, and the times of ticks and pictures.
#ifndef APP_PANELS_STATUS_LINE_H
#define APP_PANELS_STATUS_LINE_H

#include "app/panels/panel.h"

void draw_status_line(const PanelFrame *frame, Rect row);

#endif
