/// The convex hull of points in one plane, by Quickhull.
#ifndef GEOMETRY_CONVEX_POLYGON_H
#define GEOMETRY_CONVEX_POLYGON_H

#include "geometry/convex/span.h"

/// Overwrites the start of `points` with the polygon's corners, counter-clockwise about the span's normal, and returns
/// their number. `span` is that of the points, and has two dimensions.
size_t convex_polygon(LobVec3 *points, size_t count, const Span *span);

#endif
