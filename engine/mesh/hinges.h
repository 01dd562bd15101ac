/// The faces on either side of each edge of a mesh, from which its creases and silhouettes are found.
#ifndef MESH_HINGES_H
#define MESH_HINGES_H

#include <lob/mesh.h>

/// The points p with `normal` . p + `offset` = 0. The normal has any length, and is zero for a face with no area.
typedef struct FacePlane {
    LobVec3 normal;
    double offset;
} FacePlane;

typedef enum HingeKind {
    HINGE_PLAIN,   ///< Two faces, which run along the edge in opposite directions.
    HINGE_FLIPPED, ///< Two faces, of which one is inside out.
    HINGE_BORDER,  ///< One face, or more than two.
} HingeKind;

typedef struct Hinge {
    LobEdge ends;
    uint32_t faces[2];
    HingeKind kind;
} Hinge;

/// One allocation of `bytes`: this header, and then the arrays.
typedef struct MeshHinges {
    size_t bytes, count;
    FacePlane *planes; ///< One for each face.
    Hinge *hinges;     ///< One for each edge that is not a seam.
} MeshHinges;

/// Finds the hinges, unless the mesh has them already. They take their memory from its context, and are freed with it.
bool mesh_find_hinges(const LobMeshData *mesh, LobError *error);
/// NULL until they have been found.
const MeshHinges *mesh_hinges(const LobMeshData *mesh);

#endif
