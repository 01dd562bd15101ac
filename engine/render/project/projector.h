/// Turns the world's commands into marks, for the rasteriser and for SVG alike.
#ifndef RENDER_PROJECT_PROJECTOR_H
#define RENDER_PROJECT_PROJECTOR_H

#include "render/project/projection.h"

/// The first member of whatever takes the marks.
typedef struct Projector Projector;
struct Projector {
    Projection projection;
    void (*draw_line)(Projector *self, const ScreenLine *line);
    void (*draw_triangle)(Projector *self, const ScreenTriangle *triangle);
    void (*draw_disc)(Projector *self, const ScreenDisc *disc);
    /// Optional: draws a swarm's lines at once, with the pen in hand. It returns a flag for each particle that is still
    /// wanted as strokes, or NULL for all of them.
    const uint8_t *(*draw_instances)(Projector *self, const LobMeshData *mesh, Positions positions);

    bool failed; ///< Set by either side, with `error`; few marks follow.
    LobError *error;
    LineStyle line_style; ///< Of the command in hand.
};

/// Hands over the marks of one pass, up to PASS_LINES. Discs come from far to near, and the rest in call order.
bool project_pass(Projector *projector, const DrawList *list, Pass pass);

// Within this folder.

/// Between two points of eye space, with the pen in hand.
void emit_line(Projector *projector, LobVec3 a, LobVec3 b);
void project_grid(Projector *projector, const GridCommand *grid);
void project_mesh(Projector *projector, const MeshCommand *command, Pass pass, Paint background);
void project_instances(Projector *projector, const InstancesCommand *command, Pass pass, Paint background);

#endif
