#include "render/draw_list.h"

#include "base/context.h"
#include "base/error.h"

Style style_default(void) {
    return (Style){.color = 0xffd8dee9, .width = 1, .hidden = HIDDEN_DEFAULT};
}

DrawList draw_list_new(const LobContext *context) {
    return (DrawList){context, lob_color_from_rgb(0x14171f)};
}

void draw_list_clear(DrawList *list) {
    *list = (DrawList){list->context, list->background, list->bytes, .capacity = list->capacity};
}

void draw_list_rewind(DrawList *list, const DrawList *earlier) {
    list->length = earlier->length;
    list->count = earlier->count;
    list->primitive_count = earlier->primitive_count;
    list->passes = earlier->passes;
    list->has_graded_lines = earlier->has_graded_lines;
}

void draw_list_free(DrawList *list) {
    memory_free(list->context, list->bytes, list->capacity, 1);
    *list = draw_list_new(list->context);
}

static unsigned face_passes(const Style *style) {
    unsigned alpha = argb_alpha(style->fill);
    if (alpha == 255 || (alpha == 0 && style->hidden == HIDDEN_HIDE)) return PASS_OPAQUE;
    bool dims = style->hidden == HIDDEN_DIM || style->hidden == HIDDEN_HIDE;
    return (dims ? PASS_DIMMING : 0) | (alpha > 0 ? PASS_TRANSLUCENT : 0);
}

static unsigned passes_of(const Command *command) {
    unsigned lines = command->style.width > 0 && argb_alpha(command->style.color) > 0 ? PASS_LINES : 0;
    switch (command->kind) {
    case COMMAND_PATH:
    case COMMAND_ARROW:
    case COMMAND_GRID:
    case COMMAND_SCALE: return lines;
    case COMMAND_MESH:
    case COMMAND_BALL:
    case COMMAND_TILES:
    case COMMAND_INSTANCES: return lines | face_passes(&command->style);
    case COMMAND_DISC: return PASS_DISCS | (is_dashed(command->style.dash) ? lines : 0);
    case COMMAND_LABEL: return PASS_LABELS;
    default: return PASS_SCREEN;
    }
}

static bool reserve_command(DrawList *list, size_t size, double primitive_count, LobError *error) {
    if (list->count == MAX_DRAW_COMMANDS)
        return error_set(error, "a tick may draw at most %d things", MAX_DRAW_COMMANDS);
    if (list->primitive_count + primitive_count > MAX_DRAWN_PRIMITIVES)
        return error_set(error, "a tick may draw at most %d edges, triangles, points and letters",
                         MAX_DRAWN_PRIMITIVES);
    if (size > UINT32_MAX || !memory_reserve(list->context, &list->bytes, &list->capacity, list->length + size, 1))
        return error_no_memory(error);
    return true;
}

void *draw_list_add(DrawList *list, CommandKind kind, const Style *style, size_t size, double primitive_count,
                    LobError *error) {
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (!reserve_command(list, size, primitive_count, error)) return NULL;
    Command *command = (Command *)(list->bytes + list->length);
    *command = (Command){(uint32_t)size, kind, *style};
    list->length += size;
    list->count++;
    list->primitive_count += primitive_count;
    list->passes |= passes_of(command);
    list->has_graded_lines |= style->is_graded;
    return command;
}

const Command *draw_list_next(const DrawList *list, const Command *previous, Pass pass) {
    if (!(list->passes & pass)) return NULL;
    size_t offset = previous ? (size_t)((const unsigned char *)previous - list->bytes) + previous->size : 0;
    while (offset < list->length) {
        const Command *command = (const Command *)(list->bytes + offset);
        if (passes_of(command) & pass) return command;
        offset += command->size;
    }
    return NULL;
}
