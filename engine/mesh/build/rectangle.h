/// A flat grid of quads: a plane, or one side of a box.
#ifndef MESH_BUILD_RECTANGLE_H
#define MESH_BUILD_RECTANGLE_H

#include "mesh/draft.h"

/// `across` and `up` are the vectors along two sides, at full length.
typedef struct Rectangle {
    LobVec3 center, across, up, normal;
    int columns, rows;
} Rectangle;

void draft_add_rectangle(MeshDraft *draft, Rectangle rectangle);

#endif
