/// A region of a plane, given by its boundary, as polygons or as triangles. Each takes n log n, and decides exactly.
#ifndef GEOMETRY_PLANAR_REGION_H
#define GEOMETRY_PLANAR_REGION_H

#include "base/arena.h"

#include <lob/mesh.h>

/// Directed edges, in any order, that form closed loops. Seen from where `normal` points, the *front* is the part that
/// they go round counter-clockwise, and the *back* the part that they go round clockwise. Edges may share their ends,
/// or both ends. A region is *tangled* if they meet in any other way, or go twice round a part.
typedef struct Region {
    const LobVec3 *vertices;
    const LobEdge *edges;
    size_t edge_count;
    LobVec3 normal; ///< Of any length.
} Region;

/// A corner is the index of an edge that starts at it.
typedef struct Polygons {
    LIST(uint32_t) corners;
    LIST(uint32_t) ends; ///< Of each polygon, in `corners`.
    bool has_back;
} Polygons;

/// Drops the dominant axis of `normal`, which adds no rounding error.
LobVec2 project_along(LobVec3 point, LobVec3 normal);

// These return false if the region is tangled, or the arena fails.

/// One polygon for each connected part. It runs to each hole and back along a *seam*.
bool region_faces(Arena *arena, const Region *region, Polygons *faces);
/// Also false if the region has a back, or does not give exactly `count` triangles.
bool region_triangles(Arena *arena, const Region *region, LobTriangle *triangles, size_t count);

#endif
