#include "mesh/mesh.h"

#include "base/context.h"
#include "base/error.h"
#include "geometry/closest.h"
#include "mesh/hinges.h"
#include "mesh/numbering.h"

#include <string.h>

/// The arrays that hold doubles come first, so that every array is aligned.
LobMesh *mesh_allocate(const LobContext *context, LobMeshData counts) {
    size_t bytes = sizeof(LobMesh) + counts.vertex_count * sizeof(LobVec3) + counts.corner_count * sizeof(LobCorner) +
                   counts.edge_count * sizeof(LobEdge) + counts.triangle_count * sizeof(LobTriangle) +
                   (counts.face_count + 1) * sizeof(uint32_t);
    LobMesh *mesh = memory_allocate(context, bytes, 1);
    if (!mesh) return NULL;
    *mesh = (LobMesh){counts, context, 1, bytes, true, true};
    LobMeshData *data = &mesh->data;
    data->vertices = (const LobVec3 *)(mesh + 1);
    data->corners = (const LobCorner *)(data->vertices + data->vertex_count);
    data->edges = (const LobEdge *)(data->corners + data->corner_count);
    data->triangles = (const LobTriangle *)(data->edges + data->edge_count);
    data->face_starts = (const uint32_t *)(data->triangles + data->triangle_count);
    return mesh;
}

LobMesh *lob_mesh_retain(LobMesh *mesh) {
    mesh->references++;
    return mesh;
}

void lob_mesh_release(LobMesh *mesh) {
    if (!mesh || --mesh->references > 0) return;
    lob_mesh_release(mesh->base);
    lob_mesh_release(mesh->whole);
    if (mesh->hinges) memory_free(mesh->context, mesh->hinges, mesh->hinges->bytes, 1);
    memory_free(mesh->context, mesh, mesh->bytes, 1);
}

const LobMeshData *lob_mesh_data(const LobMesh *mesh) {
    return &mesh->data;
}

LobMesh *mesh_copy(const LobContext *context, const LobMesh *mesh, LobError *error) {
    LobMesh *copy = mesh_allocate(context, mesh->data);
    if (!copy) {
        error_no_memory(error);
        return NULL;
    }
    copy->closed = mesh->closed;
    copy->oriented = mesh->oriented;
    copy->is_one_surface = mesh->is_one_surface;
    memcpy(copy + 1, mesh + 1, mesh->bytes - sizeof *mesh);
    return copy;
}

static bool same_corner(const LobCorner *a, const LobCorner *b) {
    return a->vertex == b->vertex && lob_vec3_equal(a->normal, b->normal) && a->uv.x == b->uv.x && a->uv.y == b->uv.y;
}

bool lob_mesh_equal(const LobMesh *a, const LobMesh *b) {
    if (a == b) return true;
    const LobMeshData *ours = &a->data, *theirs = &b->data;
    if (ours->vertex_count != theirs->vertex_count || ours->face_count != theirs->face_count) return false;
    if (memcmp(ours->face_starts, theirs->face_starts, (ours->face_count + 1) * sizeof(uint32_t)) != 0) return false;
    for (size_t i = 0; i < ours->vertex_count; i++)
        if (!lob_vec3_equal(ours->vertices[i], theirs->vertices[i])) return false;
    for (size_t i = 0; i < ours->corner_count; i++)
        if (!same_corner(&ours->corners[i], &theirs->corners[i])) return false;
    return true;
}

LobVec3 face_cross(const LobMeshData *data, uint32_t first, uint32_t count) {
    const LobCorner *corners = data->corners + first;
    LobVec3 origin = data->vertices[corners->vertex], sum = {0}, last = {0};
    for (uint32_t i = 1; i < count; i++) {
        LobVec3 spoke = lob_vec3_sub(data->vertices[corners[i].vertex], origin);
        sum = lob_vec3_add(sum, lob_vec3_cross(last, spoke));
        last = spoke;
    }
    return sum;
}

LobVec3 face_center(const LobMeshData *data, const uint32_t *face) {
    LobVec3 sum = {0};
    for (uint32_t i = face[0]; i < face[1]; i++) sum = lob_vec3_add(sum, data->vertices[data->corners[i].vertex]);
    uint32_t count = face[1] - face[0];
    return lob_vec3(sum.x / count, sum.y / count, sum.z / count);
}

bool is_star_shaped_about(const LobMeshData *data, const uint32_t *face, LobVec3 center) {
    LobVec3 cross = face_cross(data, face[0], face[1] - face[0]);
    for (uint32_t i = face[0]; i < face[1]; i++) {
        LobVec3 a = data->vertices[data->corners[i].vertex],
                b = data->vertices[data->corners[next_corner(face, i)].vertex];
        if (lob_vec3_dot(lob_vec3_cross(lob_vec3_sub(a, center), lob_vec3_sub(b, center)), cross) <= 0) return false;
    }
    return true;
}

bool face_repeats_vertex(const LobMeshData *data, size_t face, uint32_t *marks) {
    for (uint32_t i = data->face_starts[face]; i < data->face_starts[face + 1]; i++) {
        if (marks[data->corners[i].vertex] == face + 1) return true;
        marks[data->corners[i].vertex] = (uint32_t)face + 1;
    }
    return false;
}

double lob_mesh_area(const LobMesh *mesh) {
    double sum = 0;
    for (size_t i = 0; i < mesh->data.triangle_count; i++) {
        Triangle triangle = mesh_triangle(&mesh->data, i);
        sum += lob_vec3_length(triangle_cross(&triangle));
    }
    return sum / 2;
}

/// Sums signed tetrahedra. Their apex is the centre of the bounds, so that a mesh far from the origin loses no digits.
double lob_mesh_volume(const LobMesh *mesh) {
    LobVec3 middle = bounds_center(mesh->data.bounds);
    double sum = 0;
    for (size_t i = 0; i < mesh->data.triangle_count; i++) {
        Triangle triangle = mesh_triangle(&mesh->data, i);
        sum += lob_vec3_dot(lob_vec3_sub(triangle.a, middle), triangle_cross(&triangle));
    }
    return sum / 6;
}

size_t lob_mesh_number_corners(const LobContext *context, const LobMesh *mesh, uint32_t *numbers, LobError *error) {
    LobContext scratch = scratch_of(context);
    Numbering corners;
    if (number_corners(&scratch, &corners, &mesh->data, true))
        memcpy(numbers, corners.numbers, corners.key_count * sizeof *numbers);
    else error_no_memory(error);
    numbering_free(&scratch, &corners);
    return corners.unique_count;
}
