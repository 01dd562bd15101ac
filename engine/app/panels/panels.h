/// The panels. Each takes its place out of `room`, in points, so that none can overlap another.
#ifndef APP_PANELS_PANELS_H
#define APP_PANELS_PANELS_H

#include "app/workbench/workbench.h"

/// Everything that lies over the scene's picture.
void draw_panels(Window *window, const View *view);

/// The timeline and the status line.
void draw_bar(Window *window, Rect *room);
void draw_banner(Window *window, Rect *room);
void draw_help(Window *window, Rect room);

/// How to name the keys that start a shortcut, such as "Ctrl+".
const char *ctrl_prefix(const Window *window);

/// The height of a pane's whole content, or 0 if it has none.
double params_height(const Window *window);
double plots_height(const Window *window);
void draw_params(Window *window, Rect area);
void draw_plots(Window *window, Rect area);

/// `still` adds the future and its ghost. This draws in units, so it serves for files too.
void draw_trails(const Window *window, Canvas *canvas, const View *view, bool still);
/// The marks and the measurements of each trace's arc, clear of the panels that have been drawn.
void draw_arcs(Window *window, const View *view, Rect room);

#endif
