/// Turns a draft into a mesh: edges, triangles, normals and bounds.
#include "base/context.h"
#include "base/numbers.h"
#include "geometry/bounds.h"
#include "mesh/draft.h"
#include "mesh/numbering.h"
#include "mesh/triangulate.h"
#include "mesh/weld.h"

#include <string.h>

/// A face with no area has no normal, so it gets +Y.
static LobVec3 unit_normal_or_up(LobVec3 cross) {
    return lob_vec3_is_zero(cross) ? lob_vec3(0, 1, 0) : lob_vec3_normalized(cross);
}

static void fill_missing_normals(const LobMeshData *data, LobCorner *corners) {
    for (const uint32_t *face = data->face_starts; face < data->face_starts + data->face_count; face++) {
        LobVec3 normal = {0};
        for (uint32_t i = face[0]; i < face[1]; i++) {
            if (!lob_vec3_is_zero(corners[i].normal)) continue;
            if (lob_vec3_is_zero(normal)) normal = unit_normal_or_up(face_cross(data, face[0], face[1] - face[0]));
            corners[i].normal = normal;
        }
    }
}

static void average_normals(const LobMeshData *data, LobCorner *corners, const Numbering *groups, LobVec3 *sums) {
    for (const uint32_t *face = data->face_starts; face < data->face_starts + data->face_count; face++) {
        LobVec3 cross = face_cross(data, face[0], face[1] - face[0]);
        for (uint32_t i = face[0]; i < face[1]; i++)
            sums[groups->numbers[i]] = lob_vec3_add(sums[groups->numbers[i]], cross);
    }
    for (size_t i = 0; i < groups->unique_count; i++) sums[i] = lob_vec3_normalized(sums[i]);
    for (size_t i = 0; i < data->corner_count; i++) corners[i].normal = sums[groups->numbers[i]];
}

static bool smooth_normals(const LobContext *scratch, const LobMeshData *data, LobCorner *corners) {
    Numbering groups;
    LobVec3 *sums = number_corners(scratch, &groups, data, false)
                        ? memory_allocate(scratch, groups.unique_count, sizeof *sums)
                        : NULL;
    bool found = sums != NULL;
    if (found) average_normals(data, corners, &groups, sums);
    memory_free(scratch, sums, groups.unique_count, sizeof *sums);
    numbering_free(scratch, &groups);
    return found;
}

/// The faces along one edge.
typedef struct EdgeUse {
    LobEdge ends;
    int balance;   ///< The faces that run toward the higher vertex index, minus those that run toward the lower.
    uint32_t face; ///< The first, plus one.
    bool is_shared;
} EdgeUse;

/// Also sets `closed`, `oriented` and `seam_count`.
static void fill_edges(LobMesh *mesh, const Numbering *numbering, EdgeUse *uses) {
    LobMeshData *data = &mesh->data;
    for (uint32_t face = 1; face <= data->face_count; face++) {
        const uint32_t *range = data->face_starts + face - 1;
        for (uint32_t i = range[0]; i < range[1]; i++) {
            LobEdge ends = {data->corners[i].vertex, data->corners[next_corner(range, i)].vertex};
            EdgeUse *use = &uses[numbering->numbers[i]];
            if (use->face == 0) *use = (EdgeUse){ends, 0, face};
            use->balance += ends.a < ends.b ? 1 : -1;
            use->is_shared |= use->face != face;
        }
    }
    LobEdge *edges = (LobEdge *)data->edges;
    mesh->closed = mesh->oriented = true;
    for (size_t i = 0; i < data->edge_count; i++) {
        bool is_seam = !uses[i].is_shared && uses[i].balance == 0;
        edges[is_seam ? data->edge_count - ++data->seam_count : i - data->seam_count] = uses[i].ends;
        mesh->closed &= uses[i].balance % 2 == 0;
        mesh->oriented &= uses[i].balance == 0;
    }
}

static bool fill_triangles(const LobContext *scratch, const LobMeshData *data) {
    enum { AHEAD = 64 };
    for (size_t face = 0; face < data->face_count; face++) {
        uint32_t first = data->face_starts[face], count = data->face_starts[face + 1] - first;
        for (size_t i = first + AHEAD; i < first + AHEAD + count && i < data->corner_count; i++)
            __builtin_prefetch(&data->corners[i]);
        if (!triangulate(scratch, data, first, count, (LobTriangle *)data->triangles + first_triangle(data, face)))
            return false;
    }
    return true;
}

static LobSphere bounding_sphere_at(const LobMeshData *data, LobVec3 center) {
    double square = 0;
    for (size_t i = 0; i < data->vertex_count; i++)
        square = greater(square, lob_vec3_length2(lob_vec3_sub(data->vertices[i], center)));
    return (LobSphere){center, sqrt(square)};
}

/// The bounding sphere is centred on the box, or on the origin if that is tighter, as it is for most builders.
bool mesh_measure_and_triangulate(const LobContext *scratch, LobMeshData *data) {
    if (data->face_count == 0) return true;
    data->bounds = bounds_of(data->vertices, data->vertex_count);
    LobSphere middle = bounding_sphere_at(data, bounds_center(data->bounds)),
              origin = bounding_sphere_at(data, lob_vec3(0, 0, 0));
    data->bounding_sphere = origin.radius <= middle.radius ? origin : middle;
    return fill_triangles(scratch, data);
}

static bool fill_mesh(LobMesh *mesh, const MeshDraft *draft, const Numbering *edges) {
    LobMeshData *data = &mesh->data;
    LobCorner *corners = memcpy((void *)data->corners, draft->corners, data->corner_count * sizeof *corners);
    memcpy((void *)data->vertices, draft->vertices, data->vertex_count * sizeof *data->vertices);
    memcpy((void *)data->face_starts, draft->face_starts, (data->face_count + 1) * sizeof *data->face_starts);
    EdgeUse *uses = memory_allocate(&draft->scratch, edges->unique_count, sizeof *uses);
    if (!uses) return false;
    fill_edges(mesh, edges, uses);
    memory_free(&draft->scratch, uses, edges->unique_count, sizeof *uses);
    if (draft->smooth && !smooth_normals(&draft->scratch, data, corners)) return false;
    fill_missing_normals(data, corners);
    return mesh_measure_and_triangulate(&draft->scratch, data);
}

/// NULL when out of memory.
static LobMesh *assemble(const MeshDraft *draft) {
    if (draft->face_count == 0) return mesh_allocate(draft->context, (LobMeshData){0});
    LobMeshData data = {draft->vertex_count,
                        0,
                        draft->face_count,
                        draft->corner_count,
                        draft->corner_count - 2 * draft->face_count,
                        .face_starts = draft->face_starts,
                        .corners = draft->corners};
    Numbering edges;
    bool found = number_edges(&draft->scratch, &edges, &data);
    data.edge_count = edges.unique_count;
    LobMesh *mesh = found ? mesh_allocate(draft->context, data) : NULL;
    bool filled = mesh && fill_mesh(mesh, draft, &edges);
    numbering_free(&draft->scratch, &edges);
    if (filled) return mesh;
    lob_mesh_release(mesh);
    return NULL;
}

LobMesh *draft_finish(MeshDraft *draft) {
    if (!draft->failed && !draft->keep_vertices) draft_check_memory(draft, draft_weld(draft));
    if (draft->face_count == 0 && !draft->may_be_empty)
        draft_fail(draft, "the mesh has no face with three different corners");
    LobMesh *mesh = draft->failed ? NULL : assemble(draft);
    draft_check_memory(draft, mesh);
    memory_free(&draft->scratch, draft->vertices, draft->vertex_capacity, sizeof *draft->vertices);
    memory_free(&draft->scratch, draft->corners, draft->corner_capacity, sizeof *draft->corners);
    memory_free(&draft->scratch, draft->face_starts, draft->face_capacity, sizeof *draft->face_starts);
    return mesh;
}
