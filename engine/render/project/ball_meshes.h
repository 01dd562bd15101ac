/// The coarse meshes that stand for small balls, and the marks that show a ball's turning. All are for a diameter of 1.
#ifndef RENDER_PROJECT_BALL_MESHES_H
#define RENDER_PROJECT_BALL_MESHES_H

#include <lob/mesh.h>

typedef enum BallMeshKind {
    // Polygons that face +Z.
    CIRCLE_OF_8,
    CIRCLE_OF_16,
    CIRCLE_OF_24,
    // Some of the unit sphere's lines, with no faces.
    CAGE_OF_4_MERIDIANS,
    CAGE_OF_8_MERIDIANS,
    // Closed surfaces.
    SPHERE_OF_8_SLICES,
    SPHERE_OF_12_SLICES,
    // Marks: a radius along +X, and half circles from pole to pole through +Z.
    SPOKE,
    MERIDIAN_OF_8,
    MERIDIAN_OF_24,
    BALL_MESH_KINDS,
} BallMeshKind;

enum { MAX_BALL_MESH_ELEMENTS = 132 };

/// `data` has only what the projector reads: no faces but triangles, and no normals or UVs.
typedef struct BallMesh {
    LobMeshData data;
    LobVec3 vertices[MAX_BALL_MESH_ELEMENTS];
    LobCorner corners[MAX_BALL_MESH_ELEMENTS];
    LobEdge edges[MAX_BALL_MESH_ELEMENTS];
    LobTriangle triangles[MAX_BALL_MESH_ELEMENTS];
} BallMesh;

/// Each is made on first use.
typedef struct BallMeshes {
    bool is_made[BALL_MESH_KINDS];
    BallMesh meshes[BALL_MESH_KINDS];
} BallMeshes;

/// NULL if memory is short. Release it with `free`.
BallMeshes *ball_meshes_create(void);
const LobMeshData *ball_mesh(BallMeshes *meshes, BallMeshKind kind);

#endif
