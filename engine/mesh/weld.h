/// Merges vertices that differ only by rounding. A spatial hash makes it linear in the number of vertices.
#ifndef MESH_WELD_H
#define MESH_WELD_H

#include "mesh/draft.h"

/// Vertices weld within this share of the largest coordinate: enough for sin(2 pi), and for a few turns and moves.
#define WELD_TOLERANCE 1e-13

/// Joins vertices that differ only by rounding, and drops the corners and faces that collapse.
bool draft_weld(MeshDraft *draft);

#endif
