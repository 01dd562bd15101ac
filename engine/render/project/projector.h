/// Turns the 3D commands of a draw list into screen-space primitives, for the rasteriser and the SVG writer.
#ifndef RENDER_PROJECT_PROJECTOR_H
#define RENDER_PROJECT_PROJECTOR_H

#include "render/project/ball_meshes.h"
#include "render/project/pen.h"

/// A consumer of primitives makes this its first member, and fills in the callbacks.
typedef struct Projector Projector;
struct Projector {
    Projection projection;
    void (*draw_line)(Projector *self, const ScreenLine *line);
    void (*draw_triangle)(Projector *self, const ScreenTriangle *triangle);
    void (*draw_disc)(Projector *self, const ScreenDisc *disc);

    // Optional fast paths, which draw in `line_style`. What they decline goes through `draw_line`.
    /// The edges of a mesh under an affine matrix. The mesh's address must stand for it alone throughout the pass.
    bool (*draw_edges)(Projector *self, const LobMeshData *mesh, const LobMatrix *to_eye);
    bool (*draw_dots)(Projector *self, Positions positions);
    /// Returns a flag for each instance that it declines, or NULL if it declines all.
    const uint8_t *(*draw_instances)(Projector *self, const LobMeshData *mesh, Positions positions);

    bool failed; ///< Set, with `error`, by the projector or a callback. A few more primitives may follow.
    LobError *error;
    LineStyle line_style;    ///< Of the current command.
    Dash dash;               ///< Likewise.
    BallMeshes *ball_meshes; ///< NULL until the pass meets a ball.
    struct {
        const LobMeshData *mesh;
        bool is_star_shaped;
    } last_solid; ///< What back_faces.c last found out.
};

/// Calls back with the primitives of one pass, which is PASS_LINES or earlier. Discs come from far to near, and the
/// rest in the order of the list.
bool project_pass(Projector *projector, const DrawList *list, Pass pass);

// Private to this folder.

/// Of a long arrow in the current `line_style`, in pixels.
static inline double barb_length(const Projector *projector) {
    return 8 * projector->projection.scale + 2 * projector->line_style.width;
}

/// Consecutive opaque commands of one colour share a layer. Any other command starts a new layer, so that it is blended
/// over the earlier lines.
void set_line_style(Projector *projector, const Style *style);
/// A pen with the current `line_style` and `dash`, which draws through `draw_line`.
Pen projector_pen(Projector *projector);
/// Clips a line in the current `line_style`, and passes it to `draw_line` if it is visible. It is never dashed.
void emit_screen_line(Projector *projector, ScreenPoint a, ScreenPoint b);
/// Projects an eye-space segment likewise. If there is a `dash`, it is fitted to the segment.
void emit_line(Projector *projector, LobVec3 a, LobVec3 b);
/// Projects an eye-space triangle, and passes what is left of it to `draw_triangle`.
void emit_face(Projector *projector, const EyeVertex corners[3], const Style *style, Pass pass, Argb background);
void project_grid(Projector *projector, const GridCommand *grid);
void project_mesh(Projector *projector, const PlacedMesh *placed, const Style *style, Pass pass, Argb background);
void project_ball(Projector *projector, const BallCommand *command, Pass pass, Argb background);
void project_tiles(Projector *projector, const TilesCommand *command, Pass pass, Argb background);
void project_instances(Projector *projector, const InstancesCommand *command, Pass pass, Argb background);

#endif
