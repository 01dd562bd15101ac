/// Writes pixels as a PNG file. A write that fails or is interrupted leaves an existing file intact.
#ifndef EXPORT_PNG_H
#define EXPORT_PNG_H

#include "render/raster/canvas.h"

bool export_png(Pixels pixels, const char *path, LobError *error);

#endif
