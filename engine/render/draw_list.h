/// What one tick drew: one command a call, in world space, so that it can be shown from anywhere without running
/// the script again. The list lives in the scene's heap, and whoever adds a command keeps what it points to alive.
#ifndef RENDER_DRAW_LIST_H
#define RENDER_DRAW_LIST_H

#include "platform/font_search.h"
#include "render/assets/image.h"

#include <lob/mesh.h>

enum {
    MAX_DRAW_COMMANDS = 2000000,
    MAX_DRAWN_PRIMITIVES = 200000000, ///< Edges, triangles, points and letters in one tick.
    MAX_LINE_WIDTH = 1000,
    MAX_TEXT_SIZE = 1000,
    MAX_GRID_CELLS = 10000, ///< Along one side.
};

/// What becomes of a line behind a face. Left to itself, it is hidden by solid things and dimmed by the rest.
typedef enum HiddenMode { HIDDEN_SHOW, HIDDEN_DIM, HIDDEN_HIDE, HIDDEN_DEFAULT } HiddenMode;

typedef struct Style {
    Paint color;
    Paint fill;  ///< Clear for none. It lends a texture its alpha.
    float width; ///< In units; 0 draws no lines.
    uint8_t hidden;
    bool is_shaded; ///< The fill sinks into the background as a face turns away, so that lines of its colour show.
    const Image *texture;
} Style;

typedef enum CommandKind {
    COMMAND_PATH,
    COMMAND_ARROW,
    COMMAND_MESH,
    COMMAND_INSTANCES,
    COMMAND_GRID,
    COMMAND_DISC,
    COMMAND_LABEL,
    // The 2D layer, in units from the top left.
    COMMAND_SCREEN_PATH,
    COMMAND_SCREEN_POLYGON,
    COMMAND_SCREEN_BOX,
    COMMAND_SCREEN_TRIANGLE,
    COMMAND_SCREEN_TEXT,
} CommandKind;

/// The first member of each struct below.
typedef struct Command {
    uint32_t size; ///< Of the whole struct, in bytes.
    CommandKind kind;
    Style style;
} Command;

/// For both kinds of path, polygons, and arrows, which have two points. A path of one point is a dot.
typedef struct PathCommand {
    Command command;
    size_t count;
    LobVec3 points[];
} PathCommand;

typedef struct MeshCommand {
    Command command;
    const LobMeshData *mesh;
    LobMatrix at;
} MeshCommand;

/// Positions, by component.
typedef struct Positions {
    size_t count;
    const double *x, *y, *z;
} Positions;

/// A dot or a copy of one mesh at each of many places. These are too many to copy every tick, so they are looked up
/// when the picture is made.
typedef struct InstancesCommand {
    Command command;
    const LobMeshData *mesh; ///< NULL for dots.
    const void *source;
    Positions (*get_positions)(const void *source);
} InstancesCommand;

typedef struct GridCommand {
    Command command;
    LobVec3 center, steps[2]; ///< One cell's sides.
    double half_cells;        ///< From the centre to a side, in cells.
} GridCommand;

typedef struct DiscCommand {
    Command command;
    LobSphere sphere;
} DiscCommand;

/// A rectangle with rounded corners; a circle is one too. The outline is centred on its border.
typedef struct RoundedBox {
    LobVec2 center, half;
    double radius; ///< No more than either half.
} RoundedBox;

typedef struct BoxCommand {
    Command command;
    RoundedBox box;
} BoxCommand;

typedef struct TriangleCommand {
    Command command;
    LobVec2 points[3], uvs[3];
} TriangleCommand;

typedef struct TextOptions {
    double size; ///< In units.
    Typeface typeface;
    LobVec2 anchor; ///< Which point of the text lies at its position: (0, 0) is the top left, (1, 1) the bottom right.
    LobVec2 offset; ///< In units.
} TextOptions;

/// For labels too.
typedef struct TextCommand {
    Command command;
    LobVec3 position;
    TextOptions text_options;
    char text[];
} TextCommand;

/// The steps in which a picture is made, in order.
typedef enum Pass {
    PASS_OPAQUE = 1,  ///< Faces that hide what is behind them.
    PASS_DIMMING = 2, ///< Faces that dim the lines behind them.
    PASS_DISCS = 4,
    PASS_TRANSLUCENT = 8, ///< Fills that are not opaque.
    PASS_LINES = 16,
    PASS_LABELS = 32,
    PASS_SCREEN = 64,
} Pass;

typedef struct DrawList {
    const LobContext *context;
    LobColor background;
    unsigned char *bytes; ///< The commands, end to end.
    size_t length, capacity;
    size_t count;
    double primitive_count;
    unsigned passes; ///< Those that any command takes part in.
} DrawList;

Style style_default(void);
DrawList draw_list_new(const LobContext *context);
/// Starts the next tick's picture. The background stays.
void draw_list_clear(DrawList *list);
/// Takes back the commands added since `earlier` was copied from the list.
void draw_list_rewind(DrawList *list, const DrawList *earlier);
void draw_list_free(DrawList *list);
/// Returns the new command, `size` bytes large, for the caller to fill in beyond its first member; or NULL. `parts`
/// counts toward MAX_DRAWN_PARTS.
void *draw_list_add(DrawList *list, CommandKind kind, const Style *style, size_t size, double primitive_count,
                    LobError *error);
/// The next command that takes part in `pass`, or NULL. Start with NULL.
const Command *draw_list_next(const DrawList *list, const Command *previous, Pass pass);

#endif
