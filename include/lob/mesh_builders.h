/// Mesh builders and edits. Each returns NULL on failure. Solids are centred on the origin, with their axis along Y.
/// Vertices weld where they differ only by rounding, and a face left with fewer than three corners is dropped.
#ifndef LOB_MESH_BUILDERS_H
#define LOB_MESH_BUILDERS_H

#include <lob/curve.h>
#include <lob/mesh.h>

LOB_BEGIN_API

/// `size` and `segments` are along X and Z. The plane is then turned by the shortest rotation from +Y to `normal`.
LobMesh *lob_mesh_plane(const LobContext *context, LobVec2 size, const int segments[2], LobVec3 normal,
                        LobError *error);
LobMesh *lob_mesh_box(const LobContext *context, LobVec3 size, const int segments[3], LobError *error);

/// Phi goes round Y from -X toward +Z, in `slices` steps. Theta goes down from +Y, in `stacks` steps.
typedef struct LobSphereMeshDef {
    double radius;
    int slices, stacks;
    double phi_start, phi_length, theta_start, theta_length;
} LobSphereMeshDef;

/// A whole sphere of radius 0.5, with 16 slices and 8 stacks.
LobSphereMeshDef lob_sphere_mesh_default(void);
LobMesh *lob_mesh_sphere(const LobContext *context, LobSphereMeshDef def, LobError *error);
/// The UV that a whole sphere has in the direction of `point`. u is below 1, and 0 at the poles and the centre.
LobVec2 lob_sphere_uv(LobVec3 center, LobVec3 point);

LobMesh *lob_mesh_cylinder(const LobContext *context, double radius, double height, int slices, LobError *error);
LobMesh *lob_mesh_cone(const LobContext *context, double radius, double height, int slices, LobError *error);
/// `height` includes the caps.
LobMesh *lob_mesh_capsule(const LobContext *context, double radius, double height, int slices, LobError *error);
/// `radius` is to the centre of the tube, whose own radius is `tube`. `slices` go round Y, and `stacks` round the tube.
LobMesh *lob_mesh_torus(const LobContext *context, double radius, double tube, int slices, int stacks, LobError *error);
/// Revolves a profile of (distance from the axis, y) about Y. The mesh faces outward whichever way the profile runs.
LobMesh *lob_mesh_lathe(const LobContext *context, const LobVec2 *points, size_t count, int slices, LobError *error);
/// The same through `angle` radians, from -X toward +Z. A profile that gives a closed mesh gets flat ends.
LobMesh *lob_mesh_lathe_through(const LobContext *context, const LobVec2 *points, size_t count, int slices,
                                double angle, LobError *error);

typedef enum LobSolid { LOB_TETRAHEDRON, LOB_OCTAHEDRON, LOB_DODECAHEDRON, LOB_ICOSAHEDRON } LobSolid;

/// `radius` is from the centre to the vertices.
LobMesh *lob_mesh_solid(const LobContext *context, LobSolid solid, double radius, LobError *error);
/// An icosahedron with `detail` more vertices along each edge, all on the sphere: 20 (detail + 1)^2 triangles.
LobMesh *lob_mesh_icosphere(const LobContext *context, double radius, int detail, LobError *error);

/// A prism along Y, from an outline of (x, z) in either winding. The outline may be concave, but not cross itself.
LobMesh *lob_mesh_extrude(const LobContext *context, const LobVec2 *points, size_t count, double depth,
                          LobError *error);

typedef struct LobOutline {
    const LobVec2 *points;
    size_t count;
} LobOutline;

/// Each hole, in either winding, lies inside the outline and touches nothing. It adds its points and two more to a cap.
LobMesh *lob_mesh_extrude_with_holes(const LobContext *context, LobOutline outline, const LobOutline *holes,
                                     size_t hole_count, double depth, LobError *error);

/// `segments` of equal length go along the curve, and `slices` round it. An open curve's tube has flat ends.
LobMesh *lob_mesh_tube(const LobContext *context, const LobCurve *curve, double radius, int segments, int slices,
                       LobError *error);
/// Quads over segments[1] + 1 rows of segments[0] + 1 points. From the front, u runs right along a row and v up.
LobMesh *lob_mesh_surface(const LobContext *context, const LobVec3 *points, const int segments[2], LobError *error);

typedef struct LobMeshDef {
    size_t vertex_count, face_count;
    const LobVec3 *vertices;
    const LobVec3 *normals;      ///< One for each vertex, or NULL for flat faces.
    const LobVec2 *uvs;          ///< One for each vertex, or NULL for zeros.
    const uint32_t *face_starts; ///< Face i has the indices from face_starts[i] up to face_starts[i + 1].
    const uint32_t *indices;
} LobMeshDef;

/// Vertices keep their order, except that one which welds to an earlier vertex is dropped.
LobMesh *lob_mesh_create(const LobContext *context, const LobMeshDef *def, LobError *error);

/// The 4 x 4 `matrix` may mirror, and faces still point outward. Vertices keep their indices.
LobMesh *lob_mesh_transform(const LobContext *context, const LobMesh *mesh, const LobMatrix *matrix, LobError *error);
/// The same faces with a new position for every vertex. Normals are recomputed, and stay smooth where they were smooth.
LobMesh *lob_mesh_with_vertices(const LobContext *context, const LobMesh *mesh, const LobVec3 *vertices,
                                LobError *error);
LobMesh *lob_mesh_merge(const LobContext *context, const LobMesh *const *meshes, size_t count, LobError *error);
/// Cuts a triangle into four, and any other face into a quad for each corner. A face that is too concave for quads is
/// triangulated first. Nothing is smoothed.
LobMesh *lob_mesh_subdivide(const LobContext *context, const LobMesh *mesh, LobError *error);

LOB_END_API

#endif
