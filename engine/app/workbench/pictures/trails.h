/// Draws each `lob.trace` as a line.
#ifndef APP_WORKBENCH_PICTURES_TRAILS_H
#define APP_WORKBENCH_PICTURES_TRAILS_H

#include "app/ui/ui.h"
#include "scene/history/trail.h"
#include "scene/session/session.h"

typedef enum TrailStyle {
    TRAILS_HIDDEN,
    TRAILS_FADING,         ///< The recent past, for a scene that plays.
    TRAILS_PAST_AND_FUTURE ///< It also draws, dashed, the path that was predicted before the last edit.
} TrailStyle;

typedef struct Brush {
    Canvas *canvas;
    const View *view;
    double width;
    LobColor color;
} Brush;

void draw_trail(Brush brush, Trail trail, Tick first, Tick last);
void draw_trails(const Session *session, Canvas *canvas, const View *view, TrailStyle style);

#endif
