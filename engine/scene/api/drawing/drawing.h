/// What the drawing services share.
///
/// Reading an argument or holding a value can run a script, which may itself draw. So a binding does both first, and
/// fills in its command straight after adding it.
#ifndef SCENE_API_DRAWING_DRAWING_H
#define SCENE_API_DRAWING_DRAWING_H

#include "scene/state/access.h"

#include <lob/shape.h>

/// In one path or polygon.
enum { MAX_PATH_POINTS = 10000000 };

/// A style as the script gave it.
typedef struct StyleOptions {
    Style style;
    bool has_color, has_width, has_fill;
    bool fills_with_color;
    // Each of these belongs to a few primitives only.
    double size, radius;
    bool closed;
    TextOptions text_options;
} StyleOptions;

/// The names that a style may have: the usual ones, and with them `closed`; `size`; `radius`; those of text.
extern const Field style_fields[], path_style_fields[], sized_style_fields[], rect_style_fields[], text_style_fields[];

StyleOptions style_options_default(void);
/// Reads a colour or a table, which may be absent, over what `options` holds.
void read_style(lua_State *L, int index, const Field *fields, StyleOptions *options);
/// For lines and meshes.
Style check_style(lua_State *L, int index);
Style resolve_3d_style(const StyleOptions *options);
/// For discs and 2D shapes. One that is filled has an outline only if the style asks for it.
Style resolve_flat_style(const StyleOptions *options);

void *add_command(lua_State *L, CommandKind kind, const Style *style, size_t size, double primitive_count);
void add_path(lua_State *L, CommandKind kind, const Style *style, const LobVec3 *points, size_t count);
/// The mesh must be held.
void add_mesh(lua_State *L, const LobMesh *mesh, const LobMatrix *at, const Style *style);
void add_sphere(lua_State *L, LobSphere sphere, LobQuat rotation, const Style *style);
void add_shape(lua_State *L, const LobShape *shape, LobVec3 offset, const Style *style);
/// The set is at the absolute index `particles`. The mesh must be held, or NULL for dots.
void add_particles(lua_State *L, int particles, const LobMesh *mesh, StyleOptions options);
void add_grid(lua_State *L, LobVec3 center, LobVec3 normal, double size, double step, const Style *style);
/// Takes the text from argument 2, and its style from argument 3.
int add_text(lua_State *L, CommandKind kind, LobVec3 position, LobVec2 anchor);
/// How many parts one copy of the mesh counts for.
double mesh_primitive_count(const LobMeshData *mesh, const Style *style);

/// Holds it for the picture.
const Image *check_image(lua_State *L, int index);

/// Adds `lob.gfx`, `lob.screen` and `lob.image` to the table on top of the stack.
void open_drawing(lua_State *L);

int gfx_shape(lua_State *L);
int gfx_world(lua_State *L);
int gfx_particles(lua_State *L);
void open_gfx(lua_State *L);
void create_unit_meshes(lua_State *L);
void open_screen(lua_State *L);
void open_images(lua_State *L);

#endif
