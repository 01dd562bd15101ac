/// What one tick drew: a command for each call, in world space, so that any viewpoint can be shown without running the
/// script again. The list lives in the scene's heap. Whoever adds a command must keep alive what it points to.
#ifndef RENDER_DRAW_LIST_H
#define RENDER_DRAW_LIST_H

#include "physics/flight/drift.h"
#include "platform/font_search.h"
#include "render/assets/image.h"
#include "render/drawn_tiles.h"

#include <lob/particles.h>

enum {
    MAX_DRAW_COMMANDS = 2000000,
    MAX_DRAWN_PRIMITIVES = 200000000, ///< Edges, triangles, points, letters and cells in one tick.
    MAX_LINE_WIDTH = 1000,
    MAX_DASH_LENGTH = 10000,
    MAX_TEXT_SIZE = 1000,
    MAX_GRID_CELLS = 10000, ///< Along one side.
    MAX_SCALE_MARKS = 1000,
};

/// How a line behind a face is drawn. With HIDDEN_DEFAULT, faces of PASS_OPAQUE hide the line and faces of
/// PASS_DIMMING dim it.
typedef enum HiddenMode { HIDDEN_SHOW, HIDDEN_DIM, HIDDEN_HIDE, HIDDEN_DEFAULT } HiddenMode;

/// The lengths of a dash, with its round caps, and of the gap after it, in units.
typedef struct Dash {
    float on, off;
} Dash;

static inline bool is_dashed(Dash dash) {
    return dash.off > 0;
}

typedef struct Style {
    Argb color;
    Argb fill;   ///< Alpha 0 for no fill. A texture's alpha is multiplied by the fill's.
    float width; ///< In units; 0 draws no lines.
    uint8_t hidden;
    bool is_shaded;      ///< Fades the fill toward the background as a face turns from the light, so that edges show.
    bool is_graded;      ///< The colour changes along the line.
    bool joins_previous; ///< For a 2D path: it is composited as one shape with the path before it.
    bool has_dashed_outline; ///< For a 2D shape: the paths after it are its outline.
    const Image *texture;
    Dash dash;       ///< The 2D layer ignores it: its dashes are paths of their own.
    bool has_crease; ///< Only a mesh's creases, borders and silhouette are drawn. Its hinges must have been found.
    float crease;    ///< The angle between two faces' normals above which their edge is a crease, in radians.
} Style;

/// Whether a mesh's faces are filled, or hide or dim lines.
static inline bool has_faces(const Style *style) {
    return argb_alpha(style->fill) > 0 || style->hidden == HIDDEN_DIM || style->hidden == HIDDEN_HIDE;
}

typedef enum CommandKind {
    COMMAND_PATH,
    COMMAND_ARROW,
    COMMAND_MESH,
    COMMAND_BALL,
    COMMAND_INSTANCES,
    COMMAND_TILES,
    COMMAND_GRID,
    COMMAND_SCALE,
    COMMAND_DISC,
    COMMAND_LABEL,
    // The 2D layer, in units from the top left.
    COMMAND_SCREEN_PATH,
    COMMAND_SCREEN_POLYGON,
    COMMAND_SCREEN_BOX,
    COMMAND_SCREEN_TRIANGLE,
    COMMAND_SCREEN_TEXT,
} CommandKind;

/// The header of every command: the first member of each `...Command` struct.
typedef struct Command {
    uint32_t size; ///< Of the whole struct, in bytes.
    CommandKind kind;
    Style style;
} Command;

/// For 3D and 2D paths, polygons and arrows. An arrow has two points. A path of one point is a dot.
typedef struct PathCommand {
    Command command;
    size_t count;
    LobVec3 points[];
} PathCommand;

/// In a 3D path whose style `is_graded`, a colour for each point follows the points.
static inline Argb *path_colors(const PathCommand *path) {
    return (Argb *)(path->points + path->count);
}

typedef struct MeshCommand {
    Command command;
    PlacedMesh placed;
} MeshCommand;

/// A sphere, or in a flat world a circle, whose detail follows its size on the screen.
typedef struct BallCommand {
    Command command;
    const LobMeshData *mesh; ///< For a large ball. Its diameter is 1.
    LobSphere sphere;
    LobQuat rotation;
    bool is_flat;
    bool is_marked; ///< Its turning shows: by a spoke if it is flat, and else by a bright meridian.
} BallCommand;

/// An array of positions, stored as one array for each component.
typedef struct Positions {
    size_t count;
    const double *x, *y, *z;
    const uint8_t *flags; ///< Particles' flags, or NULL if none has ended.
    const double *vx, *vz;
    Drift drift; ///< What `x` and `z` lack. With none, the velocities may be NULL.
} Positions;

static inline LobVec3 current_position(const Positions *all, size_t i) {
    LobVec3 stored = {all->x[i], all->y[i], all->z[i]};
    if (all->drift.seconds == 0) return stored;
    return drifted(&all->drift, (LobFlight){stored, {all->vx[i], 0, all->vz[i]}}).position;
}

/// Nothing is drawn at the position of a particle that has ended.
static inline bool has_ended(const Positions *positions, size_t index) {
    return positions->flags && (positions->flags[index] & LOB_PARTICLE_ENDED);
}

/// A dot, or a copy of one mesh, at each of many positions. The positions are too many to copy every tick, so
/// `get_positions` fetches them from `source` when the list is rendered.
typedef struct InstancesCommand {
    Command command;
    const LobMeshData *mesh; ///< NULL for dots.
    const void *source;
    Positions (*get_positions)(const void *source);
} InstancesCommand;

typedef struct TilesCommand {
    Command command;
    const DrawnTiles *drawn;
} TilesCommand;

typedef struct GridCommand {
    Command command;
    LobVec3 center, steps[2]; ///< `steps` are the two sides of a cell.
    double half_cells;        ///< From the centre to a side of the grid.
} GridCommand;

/// Marks along an axis, at each step from its origin to its arrow's head.
typedef struct ScaleCommand {
    Command command;
    LobVec3 origin, step;
    double length; ///< In steps.
} ScaleCommand;

typedef struct DiscCommand {
    Command command;
    LobSphere sphere;
} DiscCommand;

/// A rectangle with rounded corners; a circle is one too. The outline is centred on its border.
typedef struct RoundedBox {
    LobVec2 center, half;
    double radius; ///< At most the smaller component of `half`.
} RoundedBox;

typedef struct BoxCommand {
    Command command;
    RoundedBox box;
} BoxCommand;

typedef struct TriangleCommand {
    Command command;
    LobVec2 points[3], uvs[3];
} TriangleCommand;

/// What a label needs in order to stand beside a mark of a scale.
typedef struct ScaleNumber {
    LobVec3 step;
    int index;      ///< Of the mark; 0 for any other text.
    int max_length; ///< Of the scale's longest number.
} ScaleNumber;

typedef struct TextOptions {
    double size; ///< In units.
    Typeface typeface;
    LobVec2 anchor; ///< The point of the text that is put at its position: (0, 0) is top left, (1, 1) bottom right.
    LobVec2 offset; ///< In units.
    ScaleNumber scale_number;
} TextOptions;

/// For 2D text, and for labels, whose position is in world space.
typedef struct TextCommand {
    Command command;
    LobVec3 position;
    TextOptions text_options;
    char text[];
} TextCommand;

/// The render passes, in the order in which they are drawn. Each is one bit of a mask.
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
    double primitive_count; ///< Counted toward MAX_DRAWN_PRIMITIVES.
    unsigned passes;        ///< A mask of the passes that have at least one command.
    bool has_graded_lines;
    const LobMeshData
        *last_mesh; ///< For whoever adds commands: one that it is known to keep alive. Cleared with the list.
} DrawList;

Style style_default(void);
DrawList draw_list_new(const LobContext *context);
/// Removes all commands. The background colour and the memory are kept.
void draw_list_clear(DrawList *list);
/// Removes the commands added since `earlier` was copied from the list.
void draw_list_rewind(DrawList *list, const DrawList *earlier);
void draw_list_free(DrawList *list);
/// Appends a command of `size` bytes and fills in its header; the caller fills in the rest. NULL if a limit is reached
/// or memory is short. `primitive_count` counts toward MAX_DRAWN_PRIMITIVES.
void *draw_list_add(DrawList *list, CommandKind kind, const Style *style, size_t size, double primitive_count,
                    LobError *error);
/// The first command after `previous` that belongs to `pass`, or NULL. Pass NULL as `previous` to start.
const Command *draw_list_next(const DrawList *list, const Command *previous, Pass pass);

#endif
