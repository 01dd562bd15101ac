/// One copy of a mesh, on its way to the screen. Private to this folder.
#ifndef RENDER_PROJECT_INSTANCE_H
#define RENDER_PROJECT_INSTANCE_H

#include "render/project/projector.h"

typedef struct Instance {
    const LobMeshData *mesh;
    const Style *style;
    LobMatrix to_eye;
    bool is_affine;
    Argb background;
    size_t triangle_count;
    bool is_lob_mesh;      ///< `mesh` is the data of a LobMesh.
    bool skips_back_faces; ///< They are known to be behind its front faces, and to change nothing there.
} Instance;

static inline LobVec3 eye_vertex(const Instance *instance, uint32_t index) {
    LobVec3 vertex = instance->mesh->vertices[index];
    return instance->is_affine ? transform_point(&instance->to_eye, vertex) : lob_mat4_point(&instance->to_eye, vertex);
}

/// Its edges in the line pass, and its triangles in the others.
void project_instance(Projector *projector, const Instance *instance, Pass pass);

/// Whether the pass looks the same without the instance's back faces, or in the line pass without their edges.
bool can_skip_back_faces(Projector *projector, const Instance *instance, Pass pass);
/// Marks the vertices that have a triangle facing the eye. `ends` are the vertices on the screen.
void find_front_vertices(const LobMeshData *mesh, const LineEnd *ends, bool *is_in_front);

typedef struct DrawnEdge {
    LobEdge ends;
    bool is_smooth;   ///< It is drawn only because it is on the silhouette.
    int8_t open_side; ///< As in LineStyle.
} DrawnEdge;

/// Lists the creases, borders and silhouette, and returns their number. `edges` has room for all of the mesh's.
size_t find_creases(const Projection *projection, const Instance *instance, DrawnEdge *edges);
/// Joins edges that run on from each other into strokes, and fits the dashes to each stroke. False if memory is short.
bool emit_dashed_edges(Projector *projector, const Instance *instance, const DrawnEdge *edges, size_t count);

#endif
