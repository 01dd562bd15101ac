/// Writes a draw list as an SVG file. A write that fails or is interrupted leaves an existing file intact.
#ifndef EXPORT_SVG_H
#define EXPORT_SVG_H

#include "render/raster/canvas.h"

/// Lines and text stay vector elements. The document's size is `view->size`. If anything can be hidden, the scene is
/// also drawn on `canvas`, for its depth buffers.
bool export_svg(Canvas *canvas, const DrawList *list, const View *view, const char *path, LobError *error);

#endif
