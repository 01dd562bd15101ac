/// The parts of the inspector, from the top down: the field with its answer, and the tree.
#ifndef APP_PANELS_INSPECTOR_PARTS_H
#define APP_PANELS_INSPECTOR_PARTS_H

#include "app/panels/panel.h"

/// The index of WIDGET_ASK is an Ask, that of WIDGET_UNPIN is a pin's, and those of the last three are a row's.
enum { WIDGET_FIELD = FIRST_PANEL_WIDGET, WIDGET_ASK, WIDGET_UNPIN, WIDGET_ROW, WIDGET_PIN, WIDGET_WHY };

/// In points.
enum { ROW_HEIGHT = 18 };

double ask_box_height(Ui *ui, const Asking *asking, double width);
/// The field, its buttons and the last answer. It cuts their room from the top of `area`.
void draw_ask_box(Ui *ui, const TextField *field, const Asking *asking, Rect *area);

double tree_height(const Inquiry *inquiry);
/// The rows, and then the pins.
void draw_tree(Ui *ui, const Inquiry *inquiry, Rect area);
void tree_on_press(Inquiry *inquiry, Widget widget);
void tree_describe(const Inquiry *inquiry, Widget widget, char hint[NOTICE_SIZE]);

#endif
