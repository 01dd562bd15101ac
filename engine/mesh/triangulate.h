/// Cuts a polygon into triangles. A concave one is swept, in n log n. Ear clipping takes a convex one, for which it
/// gives plumper triangles, and a tangled one, which it always fills somehow.
#ifndef MESH_TRIANGULATE_H
#define MESH_TRIANGULATE_H

#include <lob/mesh.h>

/// Writes `count - 2` triangles for the face that has `count` corners from `first`. The face may be concave.
/// False when out of memory.
bool triangulate(const LobContext *scratch, const LobMeshData *data, uint32_t first, uint32_t count,
                 LobTriangle *triangles);

#endif
