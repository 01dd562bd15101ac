/// Writes a draw list as an SVG file. A write that fails or is interrupted leaves an existing file intact.
#ifndef EXPORT_SVG_SVG_H
#define EXPORT_SVG_SVG_H

#include "render/camera.h"
#include "render/draw_list.h"

/// Lines and text stay vector elements. The document's size is `view->size`.
bool export_svg(const DrawList *list, const View *view, const char *path, LobError *error);

#endif
