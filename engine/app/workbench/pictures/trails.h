/// Draws each `lob.trace` as a line.
#ifndef APP_WORKBENCH_PICTURES_TRAILS_H
#define APP_WORKBENCH_PICTURES_TRAILS_H

#include "render/raster/canvas.h"
#include "scene/session/session.h"

typedef enum TrailStyle {
    TRAILS_HIDDEN,
    TRAILS_FADING,         ///< The recent past, for a scene that plays.
    TRAILS_PAST_AND_FUTURE ///< It also draws, dashed, the path that was predicted before the last edit.
} TrailStyle;

void draw_trails(const Session *session, Canvas *canvas, const View *view, TrailStyle style);

#endif
