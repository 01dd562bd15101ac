/// Cuts a polygon into triangles, by ear clipping if it has more than four corners.
#ifndef MESH_TRIANGULATE_H
#define MESH_TRIANGULATE_H

#include <lob/mesh.h>

/// Cuts a face, whose corners start at `first`, into `count - 2` triangles. It may be concave.
bool triangulate(const LobContext *scratch, const LobMeshData *data, uint32_t first, uint32_t count,
                 LobTriangle *triangles);

#endif
