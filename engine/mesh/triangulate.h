/// Cuts a polygon into triangles, by ear clipping if it has more than four corners.
#ifndef MESH_TRIANGULATE_H
#define MESH_TRIANGULATE_H

#include <lob/mesh.h>

/// Writes `count - 2` triangles for the face that has `count` corners from `first`. The face may be concave.
/// False when out of memory.
bool triangulate(const LobContext *scratch, const LobMeshData *data, uint32_t first, uint32_t count,
                 LobTriangle *triangles);

#endif
