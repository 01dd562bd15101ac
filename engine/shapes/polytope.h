/// Boxes, triangles and frusta as one kind of convex thing, to test for overlap by separating axes.
#ifndef SHAPES_POLYTOPE_H
#define SHAPES_POLYTOPE_H

#include "geometry/closest.h"

/// `normals` and `edges` hold each direction of a face and of an edge, at any length.
typedef struct Polytope {
    int corner_count, normal_count, edge_count;
    LobVec3 corners[8], normals[6], edges[12];
} Polytope;

Polytope polytope_of_box(const LobBox *box);
/// Includes the three in-plane edge normals, which are the axes that separate coplanar triangles.
Polytope polytope_of_triangle(const Triangle *triangle);
/// `shape` is a plane, a box or a mesh. Touching counts.
bool polytope_overlaps(const Polytope *polytope, const LobShape *shape);

#endif
