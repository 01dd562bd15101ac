/// Meshes from the caller's own points.
#include "geometry/bounds.h"
#include "mesh/draft.h"

typedef struct Surface {
    const LobVec3 *points;
    int columns, rows;
} Surface;

static GridPoint surface_point(const void *data, int column, int row) {
    const Surface *surface = data;
    return (GridPoint){surface->points[row * (surface->columns + 1) + column],
                       .uv = {(double)column / surface->columns, (double)row / surface->rows}};
}

LobMesh *lob_mesh_surface(const LobContext *context, const LobVec3 *points, const int segments[2], LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft.smooth = true;
    for (int axis = 0; axis < 2; axis++) draft_check_count(&draft, "segments", segments[axis], 1);
    draft_add_grid(&draft, segments[0], segments[1], surface_point, &(Surface){points, segments[0], segments[1]});
    return draft_finish(&draft);
}

static void add_indexed_corner(MeshDraft *draft, const LobMeshDef *def, uint32_t vertex) {
    if (vertex >= def->vertex_count) {
        draft_fail(draft, "a face has the index %u, but there are %zu vertices", vertex, def->vertex_count);
        return;
    }
    LobCorner corner = {vertex, def->normals ? def->normals[vertex] : lob_vec3(0, 0, 0),
                        def->uvs ? def->uvs[vertex] : lob_vec2(0, 0)};
    if (!lob_vec3_is_finite(corner.normal) || !is_within_reach(lob_vec3(corner.uv.x, corner.uv.y, 0)))
        draft_fail(draft, "a normal or a UV is not finite, or is beyond the limit of %g", LOB_MAX_COORDINATE);
    corner.normal = lob_vec3_normalized(corner.normal);
    draft_add_corner(draft, corner);
}

LobMesh *lob_mesh_create(const LobContext *context, const LobMeshDef *def, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    for (size_t i = 0; i < def->vertex_count; i++) draft_add_vertex(&draft, def->vertices[i]);
    for (size_t face = 0; face < def->face_count && !draft.failed; face++) {
        for (uint32_t i = def->face_starts[face]; i < def->face_starts[face + 1]; i++)
            add_indexed_corner(&draft, def, def->indices[i]);
        draft_close_face(&draft);
    }
    return draft_finish(&draft);
}
