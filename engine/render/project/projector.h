/// Turns the world's commands into marks, for the rasteriser and for SVG alike.
#ifndef RENDER_PROJECT_PROJECTOR_H
#define RENDER_PROJECT_PROJECTOR_H

#include "render/project/projection.h"

/// The first member of whatever takes the marks.
typedef struct Projector Projector;
struct Projector {
    Lens lens;
    void (*take_stroke)(Projector *self, const Stroke *stroke);
    void (*take_facet)(Projector *self, const Facet *facet);
    void (*take_disc)(Projector *self, const Disc *disc);
    /// Optional: draws a swarm's lines at once, with the pen in hand. It returns a flag for each particle that is still
    /// wanted as strokes, or NULL for all of them.
    const uint8_t *(*take_swarm)(Projector *self, const LobMeshData *mesh, Places places);

    bool failed; ///< Set by either side, with `error`; few marks follow.
    LobError *error;
    Pen pen; ///< Of the command in hand.
};

/// Hands over the marks of one pass, up to PASS_LINES. Discs come from far to near, and the rest in call order.
bool project_pass(Projector *projector, const DrawList *list, Pass pass);

// Within this folder.

/// Between two points of eye space, with the pen in hand.
void project_segment(Projector *projector, LobVec3 a, LobVec3 b);
void project_grid(Projector *projector, const GridCommand *grid);
void project_mesh(Projector *projector, const MeshCommand *command, Pass pass, Paint background);
void project_swarm(Projector *projector, const SwarmCommand *swarm, Pass pass, Paint background);

#endif
