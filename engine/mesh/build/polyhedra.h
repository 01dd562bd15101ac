/// The tetrahedron, octahedron, dodecahedron and icosahedron.
#ifndef MESH_BUILD_POLYHEDRA_H
#define MESH_BUILD_POLYHEDRA_H

#include <lob/mesh_builders.h>

enum { MAX_DIRECTIONS = 20 };

/// Unit vectors: a solid's vertices, which are also the face normals of its dual.
typedef struct Directions {
    int count;
    LobVec3 at[MAX_DIRECTIONS];
} Directions;

/// Fills `vertices` and `normals`, which start empty. Each solid has a vertex or a face normal along +Y.
void solid_directions(LobSolid solid, Directions *vertices, Directions *normals);
/// The vertices of the face that has this normal, counter-clockwise. They are the ones farthest along the normal.
Directions solid_face(const Directions *vertices, LobVec3 normal);

#endif
