#include "mesh/hinges.h"

#include "base/context.h"
#include "base/error.h"
#include "mesh/mesh.h"
#include "mesh/numbering.h"

/// In a hinge that is being filled in, a face that has not been met yet.
static const uint32_t NO_FACE = UINT32_MAX;

/// A face that is not flat gets the plane through the mean of its corners.
static FacePlane plane_of(const LobMeshData *mesh, size_t face) {
    const uint32_t *range = mesh->face_starts + face;
    LobVec3 normal = lob_vec3_normalized(face_cross(mesh, range[0], range[1] - range[0]));
    return (FacePlane){normal, -lob_vec3_dot(normal, face_center(mesh, range))};
}

static void add_face(Hinge *hinge, uint32_t face, LobEdge ends) {
    if (hinge->faces[0] == NO_FACE) {
        *hinge = (Hinge){ends, {face, NO_FACE}, HINGE_BORDER};
    } else if (hinge->faces[1] == NO_FACE) {
        hinge->faces[1] = face;
        hinge->kind = ends.a == hinge->ends.a ? HINGE_FLIPPED : HINGE_PLAIN;
    } else {
        hinge->kind = HINGE_BORDER;
    }
}

/// A face with no area takes its neighbour's plane, so that it neither makes a crease nor hides one.
static void share_plane(FacePlane *planes, const Hinge *hinge) {
    FacePlane *a = &planes[hinge->faces[0]], *b = &planes[hinge->faces[1]];
    if (lob_vec3_is_zero(a->normal)) *a = *b;
    else if (lob_vec3_is_zero(b->normal)) *b = *a;
}

static void fill_hinges(MeshHinges *found, const LobMeshData *mesh, const Numbering *edges) {
    for (size_t i = 0; i < edges->unique_count; i++) found->hinges[i].faces[0] = NO_FACE;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        const uint32_t *range = mesh->face_starts + face;
        found->planes[face] = plane_of(mesh, face);
        for (uint32_t i = range[0]; i < range[1]; i++)
            add_face(&found->hinges[edges->numbers[i]], face,
                     (LobEdge){mesh->corners[i].vertex, mesh->corners[next_corner(range, i)].vertex});
    }
    for (size_t i = 0; i < edges->unique_count; i++) {
        Hinge hinge = found->hinges[i];
        if (hinge.kind == HINGE_PLAIN) share_plane(found->planes, &hinge);
        bool is_seam = hinge.kind == HINGE_PLAIN && hinge.faces[0] == hinge.faces[1];
        if (!is_seam) found->hinges[found->count++] = hinge;
    }
}

static MeshHinges *allocate_hinges(const LobMesh *mesh, size_t edge_count) {
    size_t bytes = sizeof(MeshHinges) + mesh->data.face_count * sizeof(FacePlane) + edge_count * sizeof(Hinge);
    MeshHinges *found = memory_allocate(mesh->context, bytes, 1);
    if (!found) return NULL;
    FacePlane *planes = (FacePlane *)(found + 1);
    *found = (MeshHinges){bytes, 0, planes, (Hinge *)(planes + mesh->data.face_count)};
    return found;
}

bool mesh_find_hinges(const LobMeshData *data, LobError *error) {
    LobMesh *mesh = (LobMesh *)data;
    if (mesh->hinges) return true;
    LobContext scratch = scratch_of(mesh->context);
    Numbering edges;
    MeshHinges *found = number_edges(&scratch, &edges, data) ? allocate_hinges(mesh, edges.unique_count) : NULL;
    if (found) fill_hinges(found, data, &edges);
    numbering_free(&scratch, &edges);
    mesh->hinges = found;
    return found || error_no_memory(error);
}

const MeshHinges *mesh_hinges(const LobMeshData *mesh) {
    return ((const LobMesh *)mesh)->hinges;
}
