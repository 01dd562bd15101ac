/// Writes a draw list as an SVG file. A write that fails or is interrupted leaves an existing file intact.
#ifndef EXPORT_SVG_H
#define EXPORT_SVG_H

#include "render/raster/canvas.h"

/// Real lines and text, `view->size` units large.
bool export_svg(Canvas *canvas, const DrawList *list, const View *view, const char *path, LobError *error);

#endif
