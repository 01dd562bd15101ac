/// Finding equal keys by hashing.
#ifndef MESH_NUMBERING_H
#define MESH_NUMBERING_H

#include <lob/mesh.h>

/// Keys numbered from 0 in order of first appearance; equal ones share a number.
typedef struct Numbering {
    uint32_t *numbers; ///< One for each key.
    size_t key_count, unique_count;
} Numbering;

/// Each search is false when memory is short. Free what it filled either way.
void numbering_free(const LobContext *scratch, Numbering *numbering);

/// For each corner, the edge that leaves it. Numbers are those of `data->edges`, which is not read.
bool number_edges(const LobContext *scratch, Numbering *numbering, const LobMeshData *data);
/// Corners with the same vertex and normal, and if `by_uv` the same UV too.
bool number_corners(const LobContext *scratch, Numbering *numbering, const LobMeshData *data, bool by_uv);

#endif
