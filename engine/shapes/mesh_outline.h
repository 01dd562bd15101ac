/// The outline of a mesh as seen along Z.
#ifndef SHAPES_MESH_OUTLINE_H
#define SHAPES_MESH_OUTLINE_H

#include "shapes/mesh_shape.h"

/// Makes a mesh shape with one upright triangle for each segment of the outline, from its corner `a` to its corner `b`.
/// A segment that bounds an area has that area on its left. Where parts of the mesh overlap, each keeps its own
/// outline.
bool mesh_outline(const LobContext *context, const LobMeshShape *mesh, LobShape *outline, LobError *error);

#endif
