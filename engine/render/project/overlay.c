#include "render/project/overlay.h"

#include "render/project/scales.h"

#include <string.h>

TextCursor text_cursor_new(const TextCommand *command, const View *view) {
    TextOptions text_options = command->text_options;
    LobVec2 position = {command->position.x, command->position.y};
    double zoom;
    if (command->command.kind == COMMAND_LABEL && !view_project(view, command->position, &position, &zoom))
        return (TextCursor){0};
    if (text_options.scale_number.index > 0 && !place_scale_number(command, view, &position)) return (TextCursor){0};
    double lines = 1;
    for (const char *code_point = command->text; *code_point; code_point++) lines += *code_point == '\n';
    position = lob_vec2_add(position, text_options.offset);
    position.y -= (lines * text_options.anchor.y + 1) * text_options.size * LINE_HEIGHT;
    return (TextCursor){{NULL, 0, text_options.typeface, text_options.size}, position, command->text};
}

bool text_next_line(TextCursor *cursor) {
    if (!cursor->rest) return false;
    size_t length = strcspn(cursor->rest, "\n");
    cursor->line.text = cursor->rest;
    cursor->line.length = length - (length > 0 && cursor->rest[length - 1] == '\r');
    cursor->rest = cursor->rest[length] ? cursor->rest + length + 1 : NULL;
    cursor->position.y += cursor->line.size * LINE_HEIGHT;
    return true;
}

ScreenTriangle triangle_from_command(const TriangleCommand *command, double scale) {
    const Style *style = &command->command.style;
    ScreenTriangle triangle = {.pass = PASS_SCREEN, .color = style->fill, .texture = style->texture};
    for (int i = 0; i < 3; i++) {
        LobVec2 point = lob_vec2_scale(command->points[i], scale);
        triangle.corners[i] = (ScreenVertex){{point.x, point.y}, command->uvs[i], 1};
    }
    return triangle;
}
