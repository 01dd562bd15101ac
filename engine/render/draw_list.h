/// What one tick drew: one command a call, in world space, so that it can be shown from anywhere without running
/// the script again. The list lives in the scene's heap, and whoever adds a command keeps what it points to alive.
#ifndef RENDER_DRAW_LIST_H
#define RENDER_DRAW_LIST_H

#include <lob/color.h>
#include <lob/mesh.h>

typedef struct Style {
    LobColor color;
    double width; ///< In units.
} Style;

typedef enum CommandKind { COMMAND_LINE, COMMAND_MESH } CommandKind;

typedef struct Command {
    CommandKind kind;
    Style style;
    union {
        struct {
            LobVec3 a, b;
        } line;
        struct {
            const LobMesh *mesh;
            LobMatrix at;
        } mesh;
    };
} Command;

typedef struct DrawList {
    const LobContext *context;
    LobColor background;
    Command *commands;
    size_t count, capacity;
} DrawList;

enum { MAX_DRAW_COMMANDS = 2000000 };

Style style_default(void);
DrawList draw_list_new(const LobContext *context);
/// Starts the next tick's picture. The background stays.
void draw_list_clear(DrawList *list);
bool draw_list_add(DrawList *list, const Command *command, LobError *error);

#endif
