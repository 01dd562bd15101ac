/// A region as a plane graph, and the steps that `region.c` takes with it.
#ifndef GEOMETRY_PLANAR_GRAPH_H
#define GEOMETRY_PLANAR_GRAPH_H

#include "geometry/planar/region.h"

typedef struct Arc {
    uint32_t from, to;
    int side; ///< 1 if it bounds the front, and -1 if the back.
} Arc;

typedef struct Graph {
    Arena *arena;
    LobVec2 *points;   ///< On the exact grid, in order of x and then y.
    uint32_t *corners; ///< For each point, an edge of the region that starts there.
    size_t point_count;
    LIST(Arc) arcs; ///< The first are the region's edges.
    LIST(Arc) diagonals;
} Graph;

/// Finds each arc's side, and diagonals that cut the front and back into polygons that are monotone in x. False if the
/// graph is tangled, or the arena fails.
bool graph_sweep(Graph *graph);
/// For each arc, the next one round its polygon. NULL if the arena fails.
uint32_t *graph_successors(const Graph *graph);

#endif
