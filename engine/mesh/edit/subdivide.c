/// Midpoint subdivision, with no smoothing.
#include "base/elementary/real.h"
#include "mesh/draft.h"

typedef struct FaceCenter {
    LobVec3 position, normal;
    LobVec2 uv;
} FaceCenter;

/// Each face adds its own midpoint vertex for an edge, and welding merges the copies.
static LobCorner add_edge_midpoint(MeshDraft *draft, const LobMeshData *data, const LobCorner *a, const LobCorner *b) {
    uint32_t vertex = draft_add_vertex(draft, lob_vec3_lerp(data->vertices[a->vertex], data->vertices[b->vertex], 0.5));
    bool flat = lob_vec3_equal(a->normal, b->normal);
    return (LobCorner){vertex, flat ? a->normal : lob_vec3_normalized(lob_vec3_add(a->normal, b->normal)),
                       lob_vec2_add(lob_vec2_scale(a->uv, 0.5), lob_vec2_scale(b->uv, 0.5))};
}

/// The mean of a face's corners.
static FaceCenter mean_corner(const LobMeshData *data, const uint32_t *face) {
    FaceCenter center = {0};
    double weight = 1.0 / (face[1] - face[0]);
    bool flat = true;
    for (const LobCorner *corner = data->corners + face[0]; corner < data->corners + face[1]; corner++) {
        center.position = lob_vec3_add_scaled(center.position, data->vertices[corner->vertex], weight);
        center.normal = lob_vec3_add(center.normal, corner->normal);
        center.uv = lob_vec2_add(center.uv, lob_vec2_scale(corner->uv, weight));
        flat &= lob_vec3_equal(corner->normal, data->corners[face[0]].normal);
    }
    center.normal = flat ? data->corners[face[0]].normal : lob_vec3_normalized(center.normal);
    return center;
}

static void subdivide_triangle(MeshDraft *draft, const LobMeshData *data, LobTriangle triangle) {
    LobCorner corners[3], midpoints[3];
    for (int i = 0; i < 3; i++) corners[i] = data->corners[triangle.corners[i]];
    for (int i = 0; i < 3; i++) midpoints[i] = add_edge_midpoint(draft, data, &corners[i], &corners[(i + 1) % 3]);
    for (int i = 0; i < 3; i++)
        draft_add_face(draft, (LobCorner[]){corners[i], midpoints[i], midpoints[(i + 2) % 3]}, 3);
    draft_add_face(draft, midpoints, 3);
}

static void subdivide_into_quads(MeshDraft *draft, const LobMeshData *data, const uint32_t *face, FaceCenter center) {
    LobCorner center_corner = {draft_add_vertex(draft, center.position), center.normal, center.uv};
    LobCorner before = add_edge_midpoint(draft, data, &data->corners[face[1] - 1], &data->corners[face[0]]);
    for (uint32_t i = face[0]; i < face[1]; i++) {
        LobCorner after = add_edge_midpoint(draft, data, &data->corners[i], &data->corners[next_corner(face, i)]);
        draft_add_face(draft, (LobCorner[]){data->corners[i], after, center_corner, before}, 4);
        before = after;
    }
}

LobMesh *lob_mesh_subdivide(const LobContext *context, const LobMesh *mesh, LobError *error) {
    const LobMeshData *data = &mesh->data;
    MeshDraft draft = draft_start(context, error);
    draft.may_be_empty = true;
    draft_check_triangles(&draft, real_min(4.0 * (double)data->triangle_count, 2.0 * (double)data->corner_count));
    for (size_t i = 0; i < data->vertex_count; i++) draft_add_vertex(&draft, data->vertices[i]);
    const LobTriangle *triangles = data->triangles;
    for (const uint32_t *face = data->face_starts; face < data->face_starts + data->face_count && !draft.failed;
         face++) {
        uint32_t count = face[1] - face[0] - 2;
        FaceCenter center = mean_corner(data, face);
        if (count > 1 && is_star_shaped_about(data, face, center.position))
            subdivide_into_quads(&draft, data, face, center);
        else
            for (uint32_t i = 0; i < count; i++) subdivide_triangle(&draft, data, triangles[i]);
        triangles += count;
    }
    return draft_finish(&draft);
}
