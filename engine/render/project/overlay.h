/// Where labels and the 2D layer go, for the rasteriser and for SVG alike.
#ifndef RENDER_PROJECT_OVERLAY_H
#define RENDER_PROJECT_OVERLAY_H

#include "render/assets/fonts.h"
#include "render/camera.h"
#include "render/project/primitives.h"

typedef struct TextCursor {
    TextLine line;
    LobVec2 position; ///< In units: the line's top, and the x on which it is aligned.
    const char *rest; ///< NULL after the last line.
} TextCursor;

/// Before the first line. A label that is out of sight has none.
TextCursor text_cursor_new(const TextCommand *command, const View *view);
bool text_next_line(TextCursor *cursor);

ScreenTriangle triangle_from_command(const TriangleCommand *command, double scale);

#endif
