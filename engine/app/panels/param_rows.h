/// How each kind of param looks in the panel.
#ifndef APP_PANELS_PARAM_ROWS_H
#define APP_PANELS_PARAM_ROWS_H

#include "app/ui/ui.h"
#include "scene/params/param.h"

/// Their index is the param's. WIDGET_VALUE is its text. Choice number `i` is of kind WIDGET_CHOICE + i.
enum { WIDGET_ROW = FIRST_PANEL_WIDGET, WIDGET_SLIDER, WIDGET_SWITCH, WIDGET_SWATCH, WIDGET_VALUE, WIDGET_CHOICE };

/// In points.
double param_row_height(const Param *param);
void draw_param_row(Ui *ui, Rect row, int index, const Param *param);

#endif
