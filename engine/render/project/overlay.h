/// The layout of labels and the 2D layer, shared by the rasteriser and the SVG writer.
#ifndef RENDER_PROJECT_OVERLAY_H
#define RENDER_PROJECT_OVERLAY_H

#include "render/assets/fonts.h"
#include "render/camera.h"
#include "render/project/primitives.h"

/// Iterates over the lines of a text command.
typedef struct TextCursor {
    TextLine line;
    LobVec2 position; ///< In units: the x that the line is aligned to, and the y of its top.
    const char *rest; ///< NULL after the last line.
} TextCursor;

/// A cursor before the first line. A label that cannot be projected, such as one behind the eye, has no lines.
TextCursor text_cursor_new(const TextCommand *command, const View *view);
bool text_next_line(TextCursor *cursor);

ScreenTriangle triangle_from_command(const TriangleCommand *command, double scale);

#endif
