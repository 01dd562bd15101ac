/// Quickhull in three dimensions. Points are snapped to a fine grid, on which every test of a point against a plane is
/// exact. So the result is always closed and convex, but it may have coplanar triangles and needless vertices.
#ifndef GEOMETRY_CONVEX_QUICKHULL_H
#define GEOMETRY_CONVEX_QUICKHULL_H

#include "geometry/convex/span.h"

#define NO_INDEX UINT32_MAX

/// Edge i runs from vertex i to the next, counter-clockwise as seen from outside.
typedef struct HullTriangle {
    uint32_t vertices[3];
    uint32_t neighbors[3]; ///< The triangle across each edge.
    LobVec3 cross;         ///< The outward normal on the grid, with a length of twice the area.
    uint32_t outside;      ///< The first of a list of points in front of it. That one is the farthest.
    uint32_t next;         ///< In the list of visible triangles, or that of free ones.
    bool removed;
    bool is_patch; ///< It fills the place of a removed vertex.
} HullTriangle;

typedef struct Quickhull {
    const LobContext *scratch;
    size_t point_count;
    LobVec3 *grid;     ///< The points, as whole numbers of grid steps.
    double grid_scale; ///< Steps in a metre.
    /// For a point in a list, the next one. For a vertex, a triangle that has it. Once built, NO_INDEX for the rest.
    uint32_t *links;
    HullTriangle *triangles; ///< Including removed ones.
    size_t triangle_count, triangle_capacity, vertex_count;
    uint32_t first_free;
} Quickhull;

/// `span` has three dimensions. Stops early, with an unfinished hull, once it has more than `max_vertices`. False when
/// out of memory. Free the hull in either case.
bool quickhull_build(Quickhull *hull, const LobContext *scratch, const LobVec3 *points, size_t count, const Span *span,
                     size_t max_vertices);
/// Takes a vertex from a finished hull, and patches the hole. False, with no change, if the vertex has many neighbours
/// or some of them lie in one plane.
bool quickhull_remove_vertex(Quickhull *hull, uint32_t vertex);
void quickhull_free(Quickhull *hull);

/// The edge that starts at one of the triangle's vertices.
static inline int edge_from(const HullTriangle *triangle, uint32_t vertex) {
    return triangle->vertices[0] == vertex ? 0 : triangle->vertices[1] == vertex ? 1 : 2;
}

#endif
