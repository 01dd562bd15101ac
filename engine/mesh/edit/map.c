/// Meshes made from other meshes.
#include "mesh/draft.h"
#include "mesh/numbering.h"

/// Adds the faces over vertices that start at `offset`. `normal_matrix` takes normals along, and may be NULL.
/// A mirrored face keeps its first corner, so that a bent quad folds along the same diagonal.
static void draft_copy_faces(MeshDraft *draft, const LobMeshData *data, uint32_t offset, const LobMatrix *normal_matrix,
                             bool mirrored) {
    for (const uint32_t *face = data->face_starts; face < data->face_starts + data->face_count; face++) {
        for (uint32_t i = face[0]; i < face[1]; i++) {
            LobCorner corner = data->corners[mirrored && i > face[0] ? face[0] + face[1] - i : i];
            corner.vertex += offset;
            if (normal_matrix) corner.normal = lob_vec3_normalized(lob_mat4_direction(normal_matrix, corner.normal));
            draft_add_corner(draft, corner);
        }
        draft_close_face(draft);
    }
}

static bool is_affine(const LobMatrix *m) {
    return m->m[3][0] == 0 && m->m[3][1] == 0 && m->m[3][2] == 0 && m->m[3][3] > 0;
}

/// Rows are scaled first, so that the determinant can neither overflow nor vanish.
bool matrix_mirrors(const LobMatrix *matrix) {
    LobMatrix scaled = *matrix;
    for (int row = 0; row < 4; row++) {
        double *m = scaled.m[row],
               largest = fmax(fmax(fabs(m[0]), fabs(m[1])), fmax(fabs(m[2]), row < 3 ? 0 : fabs(m[3])));
        for (int column = 0; column < 4 && largest > 0; column++) m[column] /= largest;
    }
    return lob_matrix_det(&scaled) < 0;
}

LobMesh *lob_mesh_transform(const LobContext *context, const LobMesh *mesh, const LobMatrix *matrix, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    LobMatrix normal_matrix;
    draft.keep_vertices = true;
    draft.smooth = !is_affine(matrix) || !lob_matrix_normal_matrix(matrix, &normal_matrix);
    for (size_t i = 0; i < mesh->data.vertex_count; i++)
        draft_add_vertex(&draft, lob_mat4_point(matrix, mesh->data.vertices[i]));
    draft_copy_faces(&draft, &mesh->data, 0, draft.smooth ? NULL : &normal_matrix, matrix_mirrors(matrix));
    return draft_finish(&draft);
}

LobMesh *lob_mesh_with_vertices(const LobContext *context, const LobMesh *mesh, const LobVec3 *vertices,
                                LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft.keep_vertices = draft.smooth = true;
    for (size_t i = 0; i < mesh->data.vertex_count; i++) draft_add_vertex(&draft, vertices[i]);
    draft_copy_faces(&draft, &mesh->data, 0, NULL, false);
    return draft_finish(&draft);
}

LobMesh *lob_mesh_merge(const LobContext *context, const LobMesh *const *meshes, size_t count, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    double triangles = 0;
    for (size_t i = 0; i < count; i++) triangles += (double)meshes[i]->data.triangle_count;
    for (size_t i = 0; i < count && draft_check_triangles(&draft, triangles); i++) {
        const LobMeshData *data = &meshes[i]->data;
        uint32_t offset = (uint32_t)draft.vertex_count;
        for (size_t j = 0; j < data->vertex_count; j++) draft_add_vertex(&draft, data->vertices[j]);
        draft_copy_faces(&draft, data, offset, NULL, false);
    }
    return draft_finish(&draft);
}

/// The corner halfway along an edge. Each face makes its own, and welding joins them.
static LobCorner add_edge_midpoint(MeshDraft *draft, const LobMeshData *data, const LobCorner *a, const LobCorner *b) {
    uint32_t vertex = draft_add_vertex(draft, lob_vec3_lerp(data->vertices[a->vertex], data->vertices[b->vertex], 0.5));
    bool flat = lob_vec3_equal(a->normal, b->normal);
    return (LobCorner){vertex, flat ? a->normal : lob_vec3_normalized(lob_vec3_add(a->normal, b->normal)),
                       lob_vec2_add(lob_vec2_scale(a->uv, 0.5), lob_vec2_scale(b->uv, 0.5))};
}

/// The mean of a face's corners.
static GridPoint face_center(const LobMeshData *data, const uint32_t *face) {
    GridPoint middle = {0};
    double share = 1.0 / (face[1] - face[0]);
    bool flat = true;
    for (const LobCorner *corner = data->corners + face[0]; corner < data->corners + face[1]; corner++) {
        middle.position = lob_vec3_add_scaled(middle.position, data->vertices[corner->vertex], share);
        middle.normal = lob_vec3_add(middle.normal, corner->normal);
        middle.uv = lob_vec2_add(middle.uv, lob_vec2_scale(corner->uv, share));
        flat &= lob_vec3_equal(corner->normal, data->corners[face[0]].normal);
    }
    middle.normal = flat ? data->corners[face[0]].normal : lob_vec3_normalized(middle.normal);
    return middle;
}

/// Whether quads that meet at `middle` would all face forward, as they need not in a concave face.
static bool is_star_shaped_about(const LobMeshData *data, const uint32_t *face, LobVec3 middle) {
    LobVec3 cross = face_cross(data, face[0], face[1] - face[0]);
    for (uint32_t i = face[0]; i < face[1]; i++) {
        LobVec3 a = data->vertices[data->corners[i].vertex],
                b = data->vertices[data->corners[next_corner(face, i)].vertex];
        if (lob_vec3_dot(lob_vec3_cross(lob_vec3_sub(a, middle), lob_vec3_sub(b, middle)), cross) <= 0) return false;
    }
    return true;
}

static void subdivide_triangle(MeshDraft *draft, const LobMeshData *data, LobTriangle triangle) {
    LobCorner corners[3], midpoints[3];
    for (int i = 0; i < 3; i++) corners[i] = data->corners[triangle.corners[i]];
    for (int i = 0; i < 3; i++) midpoints[i] = add_edge_midpoint(draft, data, &corners[i], &corners[(i + 1) % 3]);
    for (int i = 0; i < 3; i++)
        draft_add_face(draft, (LobCorner[]){corners[i], midpoints[i], midpoints[(i + 2) % 3]}, 3);
    draft_add_face(draft, midpoints, 3);
}

static void subdivide_into_quads(MeshDraft *draft, const LobMeshData *data, const uint32_t *face, GridPoint middle) {
    LobCorner center = {draft_add_vertex(draft, middle.position), middle.normal, middle.uv};
    LobCorner before = add_edge_midpoint(draft, data, &data->corners[face[1] - 1], &data->corners[face[0]]);
    for (uint32_t i = face[0]; i < face[1]; i++) {
        LobCorner after = add_edge_midpoint(draft, data, &data->corners[i], &data->corners[next_corner(face, i)]);
        draft_add_face(draft, (LobCorner[]){data->corners[i], after, center, before}, 4);
        before = after;
    }
}

LobMesh *lob_mesh_subdivide(const LobContext *context, const LobMesh *mesh, LobError *error) {
    const LobMeshData *data = &mesh->data;
    MeshDraft draft = draft_start(context, error);
    draft_check_triangles(&draft, fmin(4.0 * (double)data->triangle_count, 2.0 * (double)data->corner_count));
    for (size_t i = 0; i < data->vertex_count; i++) draft_add_vertex(&draft, data->vertices[i]);
    const LobTriangle *triangles = data->triangles;
    for (const uint32_t *face = data->face_starts; face < data->face_starts + data->face_count && !draft.failed;
         face++) {
        uint32_t count = face[1] - face[0] - 2;
        GridPoint middle = face_center(data, face);
        if (count > 1 && is_star_shaped_about(data, face, middle.position))
            subdivide_into_quads(&draft, data, face, middle);
        else
            for (uint32_t i = 0; i < count; i++) subdivide_triangle(&draft, data, triangles[i]);
        triangles += count;
    }
    return draft_finish(&draft);
}
