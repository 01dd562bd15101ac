/// Removes what rounding adds to a hull: vertices that barely stand out, and edges between coplanar triangles.
#ifndef GEOMETRY_CONVEX_SIMPLIFY_H
#define GEOMETRY_CONVEX_SIMPLIFY_H

#include "geometry/convex/polyhedron.h"
#include "geometry/convex/quickhull.h"

/// A stale hull must be built again from the vertices that are still linked.
typedef enum HullChange { HULL_UNCHANGED, HULL_PATCHED, HULL_STALE } HullChange;

/// Unlinks vertices that are within `tolerance` of the hull of the rest, but never two neighbours.
HullChange drop_shallow_vertices(Quickhull *hull, double tolerance);

/// Merges triangles into convex polygons whose vertices are within `tolerance` of a plane. `polyhedron` has the hull's
/// linked points as its vertices, in order, and no faces yet. False when out of memory.
bool merge_coplanar_triangles(const Quickhull *hull, double tolerance, Polyhedron *polyhedron);

#endif
