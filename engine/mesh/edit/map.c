#include "mesh/edit/map.h"

#include "base/context.h"
#include "geometry/bounds.h"
#include "mesh/edit/copy_faces.h"

#include <string.h>

LobMesh *lob_mesh_with_vertices(const LobContext *context, const LobMesh *mesh, const LobVec3 *vertices,
                                LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft.keep_vertices = draft.smooth = true;
    for (size_t i = 0; i < mesh->data.vertex_count; i++) draft_add_vertex(&draft, vertices[i]);
    draft_copy_faces(&draft, &mesh->data, 0, NULL, false);
    return draft_finish(&draft);
}

/// How a face is cut into triangles depends on the vertices, so those are not shared.
LobMesh *mesh_moved(const LobContext *context, LobMesh *mesh, const LobVec3 *vertices, LobError *error) {
    LobMeshData data = mesh->data;
    bool is_valid = data.face_count > 0;
    for (size_t i = 0; i < data.vertex_count; i++) is_valid &= is_within_coordinate_limit(vertices[i]);
    if (!is_valid) return lob_mesh_with_vertices(context, mesh, vertices, error); // which says what is wrong
    LobMesh *moved =
        mesh_allocate(context, (LobMeshData){.vertex_count = data.vertex_count, .triangle_count = data.triangle_count});
    if (moved) {
        LobVec3 *copy = (LobVec3 *)moved->data.vertices;
        for (size_t i = 0; i < data.vertex_count; i++) copy[i] = lob_vec3_add(vertices[i], lob_vec3(0, 0, 0)); // no -0
        data.vertices = copy, data.triangles = moved->data.triangles;
        moved->data = data;
        moved->closed = mesh->closed, moved->oriented = mesh->oriented;
        moved->base = lob_mesh_retain(mesh->base ? mesh->base : mesh);
        LobContext scratch = scratch_of(context);
        if (mesh_measure_and_triangulate(&scratch, &moved->data)) return moved;
    }
    lob_mesh_release(moved);
    error_no_memory(error);
    return NULL;
}

LobMesh *mesh_with_normals(LobMesh *mesh) {
    if (!mesh->base) return mesh;
    if (!mesh->whole) mesh->whole = lob_mesh_with_vertices(mesh->context, mesh->base, mesh->data.vertices, NULL);
    return mesh->whole;
}

bool moved_meshes_equal(LobMesh *a, LobMesh *b) {
    size_t count = a->data.vertex_count;
    if (count != b->data.vertex_count || memcmp(a->data.vertices, b->data.vertices, count * sizeof(LobVec3)) != 0)
        return false;
    if (a->base && b->base && lob_mesh_equal(a->base, b->base)) return true;
    a = mesh_with_normals(a), b = mesh_with_normals(b);
    return a && b && lob_mesh_equal(a, b);
}
