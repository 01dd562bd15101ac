/// Immutable meshes: welded vertices, and polygon faces that run counter-clockwise seen from outside.
#ifndef LOB_MESH_H
#define LOB_MESH_H

#include <lob/matrix.h>

LOB_BEGIN_API

/// The most triangles in a mesh, once its faces are triangulated.
#define LOB_MAX_MESH_TRIANGLES 10000000
/// The most corners of one face, and therefore the most points of an outline.
#define LOB_MAX_FACE_CORNERS 100000
/// The largest coordinate or size of a mesh, a shape or a query point. Within this limit nothing overflows.
#define LOB_MAX_COORDINATE 1e30

typedef struct LobBounds {
    LobVec3 min, max;
} LobBounds;

typedef struct LobSphere {
    LobVec3 center;
    double radius;
} LobSphere;

/// One corner of one face. UV (0, 0) is an image's bottom left.
typedef struct LobCorner {
    uint32_t vertex;
    LobVec3 normal;
    LobVec2 uv;
} LobCorner;

typedef struct LobEdge {
    uint32_t a, b; ///< Vertices.
} LobEdge;

typedef struct LobTriangle {
    uint32_t corners[3];
} LobTriangle;

/// A mesh's arrays, valid while it lives. Indices start at 0.
typedef struct LobMeshData {
    size_t vertex_count, edge_count, face_count, corner_count, triangle_count;
    const LobVec3 *vertices;
    const LobEdge *edges;        ///< Each once, however many faces share it.
    const uint32_t *face_starts; ///< Face i has the corners from face_starts[i] up to face_starts[i + 1].
    const LobCorner *corners;
    const LobTriangle *triangles; ///< The faces cut into triangles, in face order.
    LobBounds bounds;
    LobSphere bounding_sphere;
    /// So many of the edges, at the end, are seams: a face runs along one to its hole and back. They are not drawn.
    size_t seam_count;
} LobMeshData;

/// Reference-counted. Whoever makes or retains a mesh releases it.
typedef struct LobMesh LobMesh;

LobMesh *lob_mesh_retain(LobMesh *mesh);
/// NULL is ignored.
void lob_mesh_release(LobMesh *mesh);
const LobMeshData *lob_mesh_data(const LobMesh *mesh);

/// Whether both have the same vertices, faces, normals and UVs, in the same order.
bool lob_mesh_equal(const LobMesh *a, const LobMesh *b);
double lob_mesh_area(const LobMesh *mesh);
/// The volume that a closed mesh encloses; negative if the mesh is inside out.
double lob_mesh_volume(const LobMesh *mesh);
/// Writes each corner's index in a vertex buffer to `numbers`. Corners with the same vertex, normal and UV share an
/// index. Returns the number of distinct indices, which is 0 for an empty mesh and on failure.
size_t lob_mesh_number_corners(const LobContext *context, const LobMesh *mesh, uint32_t *numbers, LobError *error);

LOB_END_API

#endif
