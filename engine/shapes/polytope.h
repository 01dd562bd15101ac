/// The separating axis test (SAT), for boxes, triangles and frusta as convex polytopes.
#ifndef SHAPES_POLYTOPE_H
#define SHAPES_POLYTOPE_H

#include "geometry/closest.h"

/// `normals` and `edges` hold the directions of the faces and edges, at any length. Parallel ones need only one entry.
typedef struct Polytope {
    int corner_count, normal_count, edge_count;
    LobVec3 corners[8], normals[6], edges[12];
} Polytope;

Polytope polytope_of_box(const LobBox *box);
/// Includes the three in-plane edge normals, which are the axes that separate coplanar triangles.
Polytope polytope_of_triangle(const Triangle *triangle);
/// `shape` is a plane, a box or a mesh. Touching counts as overlap.
bool polytope_overlaps(const Polytope *polytope, const LobShape *shape);

#endif
