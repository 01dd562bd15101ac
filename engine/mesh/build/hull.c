/// The convex hull of points, as a mesh.
#include "base/context.h"
#include "geometry/convex/polyhedron.h"
#include "mesh/draft.h"

#include <lob/modelling.h>

LobMesh *lob_mesh_hull(const LobContext *context, const LobVec3 *points, size_t count, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft.keep_vertices = true;
    Polyhedron hull;
    draft.failed = !polyhedron_of_points(&draft.scratch, points, count, LOB_MAX_MESH_TRIANGLES / 2, &hull, error);
    for (size_t i = 0; i < hull.vertex_count && !draft.failed; i++) draft_add_vertex(&draft, hull.vertices[i]);
    for (size_t face = 0; face < hull.face_count && !draft.failed; face++) {
        for (uint32_t i = hull.face_starts[face]; i < hull.face_starts[face + 1]; i++)
            draft_add_corner(&draft, (LobCorner){hull.corners[i]});
        draft_close_face(&draft);
    }
    polyhedron_free(&draft.scratch, &hull);
    return draft_finish(&draft);
}
