/// What the writer of a format is given, and the views of a mesh that formats share.
#ifndef MESH_FILES_IO_OUTPUT_H
#define MESH_FILES_IO_OUTPUT_H

#include "mesh/files/io/writer.h"

#include <lob/mesh.h>

/// The file is put in place afterwards, unless the arena has failed or `failed` is set.
typedef struct MeshOutput {
    const LobMeshData *data; ///< Not empty.
    const char *path;
    Arena arena;
    Writer *writer;
    LobError *error;
    bool failed; ///< `error` then says why.
} MeshOutput;

/// The faces as a file holds them. Polygon i has the mesh's corners listed from `starts[i]` up to `starts[i + 1]`.
typedef struct SavedFaces {
    uint32_t *starts, *corners;
    size_t count;
} SavedFaces;

/// A face that has holes, or more than `max_corners`, gives its triangles. Empty when out of memory.
SavedFaces output_polygons(MeshOutput *output, uint32_t max_corners);

/// A vertex buffer: one point for each normal and UV that a vertex has.
typedef struct Points {
    uint32_t *numbers; ///< Each corner's point.
    uint32_t *corners; ///< A corner of each point.
    size_t count;
} Points;

/// Empty when out of memory.
Points output_points(MeshOutput *output);

#endif
