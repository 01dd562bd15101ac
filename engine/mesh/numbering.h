/// Deduplicates a mesh's edges or corners, so that equal ones share a number.
#ifndef MESH_NUMBERING_H
#define MESH_NUMBERING_H

#include <lob/mesh.h>

/// Numbers run from 0 in order of first appearance.
typedef struct Numbering {
    uint32_t *numbers; ///< One for each key.
    size_t key_count, unique_count;
} Numbering;

/// Call it after `number_edges` or `number_corners`, even when they return false for lack of memory.
void numbering_free(const LobContext *scratch, Numbering *numbering);

/// Numbers the undirected edge that leaves each corner. `data->edges` is not read, and need not be filled yet.
bool number_edges(const LobContext *scratch, Numbering *numbering, const LobMeshData *data);
/// Corners share a number if they have the same vertex and normal and, with `by_uv`, the same UV.
bool number_corners(const LobContext *scratch, Numbering *numbering, const LobMeshData *data, bool by_uv);

#endif
