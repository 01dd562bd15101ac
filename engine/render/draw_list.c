#include "render/draw_list.h"

#include "base/context.h"
#include "base/error.h"

Style style_default(void) {
    return (Style){lob_color_from_rgb(0xd8dee9), 1};
}

DrawList draw_list_new(const LobContext *context) {
    return (DrawList){context, lob_color_from_rgb(0x14171f)};
}

void draw_list_clear(DrawList *list) {
    list->count = 0;
}

bool draw_list_add(DrawList *list, const Command *command, LobError *error) {
    if (list->count == MAX_DRAW_COMMANDS)
        return error_set(error, "a tick may draw at most %d things", MAX_DRAW_COMMANDS);
    if (!memory_reserve(list->context, &list->commands, &list->capacity, list->count + 1, sizeof *command))
        return error_no_memory(error);
    list->commands[list->count++] = *command;
    return true;
}
