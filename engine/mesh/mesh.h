/// The finished, immutable mesh: its layout, its memory and its measures.
#ifndef MESH_MESH_H
#define MESH_MESH_H

#include <lob/mesh.h>

/// One allocation of `bytes`: this header, and then the arrays that `data` points to.
struct LobMesh {
    LobMeshData data;
    const LobContext *context;
    size_t references, bytes;
    bool closed;   ///< An even number of faces meet at every edge.
    bool oriented; ///< Each edge is traversed by as many faces in one direction as in the other.
    /// Its shells are known not to pass through each other. See boolean/shells.h.
    bool is_one_surface;
    /// Both are NULL unless it is moved: see edit/map.h. It holds a reference to each.
    LobMesh *base, *whole;
    /// A separate allocation, made on demand: see hinges.h.
    struct MeshHinges *hinges;
};

/// A mesh with the counts and bounds of `counts`, and new zeroed arrays. NULL when out of memory.
LobMesh *mesh_allocate(const LobContext *context, LobMeshData counts);
/// A copy that takes its memory from `context`, and shares nothing with `mesh`.
LobMesh *mesh_copy(const LobContext *context, const LobMesh *mesh, LobError *error);

/// Fills in the bounds and the triangles, from the vertices and faces. False when out of memory.
bool mesh_measure_and_triangulate(const LobContext *scratch, LobMeshData *data);

/// The front normal of the face that has `count` corners from `first`, with a length of twice the area.
LobVec3 face_cross(const LobMeshData *data, uint32_t first, uint32_t count);

/// The mean of the face's corners. `face` points at its entry in `face_starts`.
LobVec3 face_center(const LobMeshData *data, const uint32_t *face);

/// Whether `center` is strictly inside every edge, so that quads meeting there all face forward. It may not be in a
/// concave face.
bool is_star_shaped_about(const LobMeshData *data, const uint32_t *face, LobVec3 center);

/// Whether the face has holes, or touches itself. `marks` has an entry for each vertex, all zero before the first face,
/// and each face is asked about once.
bool face_repeats_vertex(const LobMeshData *data, size_t face, uint32_t *marks);

/// A face with n corners has n - 2 triangles.
static inline size_t first_triangle(const LobMeshData *data, size_t face) {
    return data->face_starts[face] - 2 * face;
}

/// The corner after `corner`, wrapping round the face. `face` points at the face's entry in `face_starts`.
static inline uint32_t next_corner(const uint32_t *face, uint32_t corner) {
    return corner + 1 < face[1] ? corner + 1 : face[0];
}

#endif
