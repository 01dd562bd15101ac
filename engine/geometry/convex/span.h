/// Whether a set of points spans a line, a plane or space, to within the rounding of a model file.
#ifndef GEOMETRY_CONVEX_SPAN_H
#define GEOMETRY_CONVEX_SPAN_H

#include "geometry/bounds.h"

typedef struct Span {
    int dimensions; ///< 0 to 3.
    /// Indices of points that are far apart. The first `dimensions + 1` are valid. The first two are the extremes along
    /// the longest side of the bounds, and the fourth is behind the triangle of the others.
    uint32_t simplex[4];
    LobVec3 normal; ///< Of that triangle.
    LobBounds bounds;
    /// The distance within which a point counts as lying on an edge or a face. A thin set gets a smaller one.
    double tolerance;
} Span;

/// The distance by which rounding to float32 may move a point of a model with these bounds, with some to spare.
double rounding_tolerance(LobBounds bounds);
/// There is at least one point.
Span span_of(const LobVec3 *points, size_t count);

#endif
