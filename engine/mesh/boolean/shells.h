/// A mesh that was merged or loaded may be several *shells* that pass through each other. A boolean needs one surface.
#ifndef MESH_BOOLEAN_SHELLS_H
#define MESH_BOOLEAN_SHELLS_H

#include <lob/mesh.h>

/// Unites the shells of a closed mesh that may overlap. One that faces inward is a hollow in one that holds it.
/// `*united` is NULL if there is nothing to do.
bool unite_shells(const LobContext *context, const LobMesh *mesh, LobMesh **united, LobError *error);

#endif
