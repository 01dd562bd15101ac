/// The union of any number of solids, in n log n.
#ifndef MESH_BOOLEAN_UNITE_H
#define MESH_BOOLEAN_UNITE_H

#include "base/arena.h"

#include <lob/mesh.h>

/// For each box, the number of its *cluster*: boxes that overlap are in one. NULL if the arena fails.
uint32_t *number_clusters(Arena *arena, const LobBounds *boxes, uint32_t count, uint32_t *cluster_count);
/// Each solid is one surface. NULL on failure.
LobMesh *unite_solids(const LobContext *context, LobMesh *const *solids, size_t count, LobError *error);

#endif
