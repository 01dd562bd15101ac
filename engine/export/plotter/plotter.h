/// Writes a draw list as an SVG file for a pen plotter: strokes only, in millimetres, with a layer for each colour. A
/// write that fails or is interrupted leaves an existing file intact.
#ifndef EXPORT_PLOTTER_PLOTTER_H
#define EXPORT_PLOTTER_PLOTTER_H

#include "export/plotter/paper.h"
#include "render/camera.h"
#include "render/draw_list.h"

bool export_plot(const DrawList *list, const View *view, Paper paper, const char *path, LobError *error);

#endif
